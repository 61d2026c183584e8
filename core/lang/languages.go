package lang

import (
	"slices"

	"github.com/blevesearch/bleve/v2/analysis/lang/ar"
	"github.com/blevesearch/bleve/v2/analysis/lang/bg"
	"github.com/blevesearch/bleve/v2/analysis/lang/ca"
	"github.com/blevesearch/bleve/v2/analysis/lang/cs"
	"github.com/blevesearch/bleve/v2/analysis/lang/da"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/el"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fa"
	"github.com/blevesearch/bleve/v2/analysis/lang/fi"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/hi"
	"github.com/blevesearch/bleve/v2/analysis/lang/hu"
	"github.com/blevesearch/bleve/v2/analysis/lang/id"
	"github.com/blevesearch/bleve/v2/analysis/lang/it"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/no"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ro"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"github.com/blevesearch/bleve/v2/analysis/lang/sv"
	"github.com/blevesearch/bleve/v2/analysis/lang/tr"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/turkish"
	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
	"github.com/kljensen/snowball/swedish"
)

// languages has a row for each language that we know something of. Those with a
// treebank also have a model, and take further stop words from it.
var languages = []Language{
	{
		Code: "en", stem: always(english.Stem), stopWords: en.EnglishStopWords, LooseAccents: true,
		articles:    "the a an",
		inflections: "ies:y sses:ss xes:x ches:ch shes:sh ss:ss us:us is:is s:",
		spellings: "isation:ization isations:izations ised:ized ising:izing iser:izer isers:izers " +
			"yses:ysis eses:esis our:or ours:ors oural:oral tre:ter tres:ters bre:ber bres:bers logue:log logues:logs loguing:loging",
		possessives: "'s", negations: "non", participles: "ed ing en wn ilt ade ost ound", gerunds: "ing",
		calendar: "january february march april may june july august september october november december " +
			"jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday",
	},
	{
		Code: "ar", HeadFirst: true, stem: lightArabic, stopWords: ar.ArabicStopWords,
		proclitics: "و ف ب ل ك س وب ول وك وس فب فل فس", enclitics: "ه ها هم هما هن ك كم نا", negations: "غير",
		calendar: "يناير فبراير مارس ابريل مايو يونيو يوليو اغسطس سبتمبر اكتوبر نوفمبر ديسمبر",
	},
	{
		Code: "it", HeadFirst: true, stem: snowball(italian.Stem), stopWords: it.ItalianStopWords, LooseAccents: true,
		articles:    "il lo la i gli le l' un uno una un'",
		inflections: "che:c chi:c ca:c co:c ghe:g ghi:g ga:g go:g io: a: e: i: o:",
		elisions:    "l d un c m t s v n all dall dell nell sull coll quest quell nessun ciascun tutt anch dov com cos senz",
		negations:   "non",
		participles: "ato ata ati ate uto uta uti ute ito ita iti ite",
		calendar: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre " +
			"lunedì martedì mercoledì giovedì venerdì sabato domenica",
	},
	{
		Code: "pt", HeadFirst: true, stem: snowball(portuguese.Stem), stopWords: pt.PortugueseStopWords, LooseAccents: true,
		articles:    "o a os as",
		inflections: "oes:ao aes:ao ais:al eis:el ns:m res:r zes:z s:", negations: "não",
		spellings:   "ais:al áveis:ável íveis:ível ões:ão ães:ão ns:m óis:ol",
		participles: "ado ada ados adas ido ida idos idas",
		calendar: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro " +
			"segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
	},
	{
		Code: "ro", Declines: true, HeadFirst: true, stem: snowball(romanian.Stem), stopWords: ro.RomanianStopWords, LooseAccents: true,
		articles:    "al a ai ale",
		spellings:   "iei:ie ei:e urilor: urile: urii: uri: ură: ura:",
		participles: "at ată ate aţi it ită ite iţi",
		calendar:    "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
	},
	{
		Code: "fr", HeadFirst: true, stem: always(french.Stem), stopWords: fr.FrenchStopWords, LooseAccents: true,
		articles:    "le la les l' un une des du",
		inflections: "eaux:eau aux:al eux:eu s:",
		elisions:    "l d j m n s t c qu jusqu lorsqu puisqu quoiqu",
		participles: "é ée és ées", negations: "non",
		calendar: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre " +
			"lundi mardi mercredi jeudi vendredi samedi dimanche",
	},
	{
		Code: "es", HeadFirst: true, stem: always(spanish.Stem), stopWords: es.SpanishStopWords, LooseAccents: true,
		articles:    "el la los las",
		inflections: "ces:c z:c es: s: e:",
		participles: "ado ada ados adas ido ida idos idas",
		calendar: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre " +
			"lunes martes miércoles jueves viernes sábado domingo",
	},
	{
		Code: "de", Declines: true, CapitalNouns: true, stem: snowball(german.Stem), stopWords: de.GermanStopWords,
		articles: "der die das des dem den",
		calendar: "januar februar märz april mai juni juli august september oktober november dezember " +
			"montag dienstag mittwoch donnerstag freitag samstag sonntag",
	},
	{
		Code: "nl", stem: snowball(dutch.Stem), stopWords: nl.DutchStopWords, participles: "de te",
		articles: "de het",
		calendar: "januari februari maart april mei juni juli augustus september oktober november december",
	},
	{
		Code: "ru", Declines: true, stem: always(russian.Stem), stopWords: ru.RussianStopWords,
		participles: "ый ий ая ое ые ых ого ой",
		calendar:    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
	},
	{
		Code: "sv", stem: always(swedish.Stem), stopWords: sv.SwedishStopWords,
		calendar: "januari februari mars april maj juni juli augusti september oktober november december",
	},
	{
		Code: "pl", Declines: true,
		inflections: "iami: iach: owie: ami: ach: ego: emu: ych: ich: ymi: imi: iem: iom: owi: iej: ów: om: em: ej: " +
			"ym: im: ia: ie: ii: iu: ią: ię: a: e: i: o: u: y: ą: ę:",
		calendar: "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
	},
	{
		Code: "fi", Declines: true, stem: snowball(finnish.Stem), stopWords: fi.FinnishStopWords, spellings: "nen:sen",
		calendar: "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta " +
			"syyskuuta lokakuuta marraskuuta joulukuuta",
	},
	{
		Code: "tr", Declines: true, stem: snowball(turkish.Stem), stemLetters: 6, stopWords: tr.TurkishStopWords,
		possessives: "'a 'e 'ı 'i 'u 'ü 'ya 'ye 'yı 'yi 'yu 'yü 'da 'de 'ta 'te 'dan 'den 'tan 'ten " +
			"'ın 'in 'un 'ün 'nın 'nin 'nun 'nün 'nda 'nde 'na 'ne 'daki 'deki 'la 'le",
		calendar: "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
	},
	{
		Code: "zh", Unspaced: true, NominalVerbs: true,
		stopWords: []byte("的 之 了 着 著 过 過 地 得 所 等 们 們 吗 嗎 呢 吧 是 有 为 為 中 上 下 内 內 时 時 后 後 个 個 种 種 " +
			"不 也 都 就 还 還 又 很 更 最 需要 进行 進行 使用 可以 没有 沒有 如下 其中"),
	},
	{
		Code: "ja", Unspaced: true,
		stopWords: []byte("こと もの ため よう とき ところ ほう 場合 する し さ ある いる なる ない か など ら たち 等"),
	},

	{Code: "bg", stopWords: bg.BulgarianStopWords, inflections: "ите: ата: ият: ото: ът: та: то: те: ия: а: е: и: о: я:"},
	{Code: "ca", HeadFirst: true, stopWords: ca.CatalanStopWords, elisions: "l d s m t n", inflections: "es: s: a:"},
	{Code: "cs", stopWords: cs.CzechStopWords, inflections: "ého: ých: ích: ech: ami: em: ou: ám: ým: a: e: i: o: u: y: á: é: í: ý: ě: ů:"},
	{Code: "da", stem: snowball(danish.Stem), stopWords: da.DanishStopWords},
	{
		Code: "el", stopWords: slices.Concat(el.GreekStopWords, []byte("\nμια μιασ ένα ένασ ενόσ τουσ τισ τη στισ στουσ στα έχει έχουν ήταν "+
			"μόνο πολύ πιο όπου όταν επίσησ μεταξύ καθώσ δηλαδή αυτού αυτήσ αυτέσ οποίου οποίασ οποίων μασ σασ μου κάθε όχι ούτε")), LooseAccents: true,
		inflections: "ουσ: εισ: εων: οσ: ου: ων: οι: εσ: ησ: ασ: α: η: ο: ι: ε:",
	},
	{Code: "fa", HeadFirst: true, stopWords: fa.PersianStopWords},
	{Code: "hi", stopWords: hi.HindiStopWords},
	{
		Code: "hr", inflections: "ima: ama: om: og: ih: a: e: i: o: u:",
		// Bleve's list comes with a stemmer whose set-up would cost every start 6 ms.
		stopWords: []byte("i a ali ili pa te ni niti nego no već da ako jer dok kad kada kako kao što iako čim li ne " +
			"u na o od do za s sa iz k ka po pri prema kroz bez nad pod pred među između nakon prije poslije zbog radi oko uz kod preko tijekom " +
			"ja ti on ona ono mi vi oni one me mene meni tebe tebi ga njega mu njemu njoj ju nju joj nas nama vas vama ih njih im njima se sebe sebi si " +
			"moj moja moje tvoj tvoja tvoje njegov njegova njegovo njezin njezina njezino naš naša naše vaš vaša vaše njihov njihova njihovo svoj svoja svoje svojim " +
			"ovaj ova ovo ovi ove ovog ovom ovih taj ta to tog toga tom tome tih tim onaj koji koja koje kojeg kojem kojoj koju kojih kojima tko čiji čija čije " +
			"sav sva sve svi svih svaki svaka svako neki neka neke nešto ništa netko nitko " +
			"biti sam je smo ste su jesam jest jesu nisam nije nismo niste nisu bio bila bilo bili bile bih bi bismo biste bude budu " +
			"ću ćeš će ćemo ćete neću neće hoće ima imaju može mogu mora treba " +
			"gdje tu ovdje tamo sada tada onda tako zato zašto također još samo vrlo više ipak međutim dakle"),
	},
	{Code: "hu", stem: always(hungarian.Stem), stopWords: hu.HungarianStopWords},
	{Code: "id", HeadFirst: true, stopWords: id.IndonesianStopWords},
	{Code: "he", HeadFirst: true, stopWords: []byte("של את על עם אל מן כי אם או גם לא כל זה זו זאת הוא היא הם הן אני אנו אשר יש אין היה היתה היו בין כמו אך אבל רק עד כדי יותר לפי אלה")},
	{
		Code: "ko", particles: "에서는 으로는 에서 에게 에는 으로 부터 까지 은 는 이 가 을 를 의 에 와 과 로 들",
		verbs:     "다 하고 되고 하며 되며 하는 되는 하여 되어 해서 하게 있는 없는",
		stopWords: []byte("그 이 저 것 수 등 및 또는 그리고 그러나 또한 대한 위한 통해 위해 따라 더 매우 많은 같은"),
	},
	{
		Code: "th", Unspaced: true, ByPieces: true, HeadFirst: true,
		stopWords: []byte("ที่ และ ของ ใน เป็น มี ได้ ให้ จะ ไม่ ว่า กับ จาก โดย ซึ่ง นี้ นั้น ก็ แต่ หรือ เพื่อ คือ อยู่ ไป มา แล้ว ด้วย ยัง มาก ทำให้ สามารถ อย่าง ต่อ แก่ ถึง เมื่อ"),
	},
	{Code: "lo", Unspaced: true, ByPieces: true, HeadFirst: true},
	{Code: "km", Unspaced: true, ByPieces: true, HeadFirst: true},
	{Code: "my", Unspaced: true, ByPieces: true},
	{
		Code: "uk", inflections: "ами: ями: ого: ому: ими: ою: ею: ів: ах: ях: ам: ом: ем: их: ий: ої: ій: а: е: и: і: у: ю: я:",
		verbs: "ати ити ться ють ує ає", stopWords: []byte("для або які яка який яке що як це цей ця ці його її їх вони вона він був була було були буде " +
			"також але при над під між через після коли тому щоб вже дуже лише може можна всі все так там тут"),
	},
	{Code: "nb", stem: always(norwegian.Stem), stopWords: no.NorwegianStopWords},
	{Code: "no", stem: always(norwegian.Stem), stopWords: no.NorwegianStopWords},
}
