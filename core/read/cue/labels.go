package cue

// labels lists the headings that name a part of a document, separated by "|".
// Case, accents, spaces and punctuation do not matter.
var labels = [...]string{
	Abstract: `abstract|abstracts|extended abstract|english abstract|abstract (english)|abstract in english|abstract in italiano|
		abstract in lingua italiana|résumé en français|deutsche zusammenfassung|abstract of the dissertation|abstract of the thesis|
		riassunto|resumo|rezumat|résumé|resumen|zusammenfassung|
		kurzfassung|samenvatting|аннотация|резюме|реферат|анотація|sammanfattning|sammandrag|streszczenie|abstrakt|
		tiivistelmä|özet|öz|περίληψη|resum|ملخص|الملخص|مستخلص|المستخلص|ملخص البحث|ملخص الدراسة|ملخص المشاركة|ملخص المداخلة|ملخص المقال|چکیده|
		摘要|内容摘要|要旨|抄録|概要|초록|요약`,
	Summary: `summary|executive summary|english summary|sumário executivo|resumen ejecutivo|synopsis|sinopsis|sinopse|sintesi|sunto|الخلاصة|خلاصة`,
	Keywords: `keywords|keyword|key phrases|key terms|index terms|indexing terms|author keywords|descriptors|
		keywords and phrases|additional key words and phrases|additional keywords|subject terms|
		parole chiave|parole chiavi|palavras-chave|palavras chaves|palavra-chave|descritores|unitermos|
		termos de indexação|cuvinte cheie|mots-clés|mots-clefs|mot-clé|palabras clave|palabras claves|descriptores|
		schlüsselwörter|schlagwörter|schlagworte|stichwörter|stichworte|schlüsselbegriffe|trefwoorden|
		sleutelwoorden|kernwoorden|ключевые слова|ключевые слова и фразы|ключові слова|nyckelord|nøgleord|nøkkelord|
		słowa kluczowe|klíčová slova|avainsanat|asiasanat|anahtar kelimeler|anahtar sözcükler|λέξεις κλειδιά|
		paraules clau|kata kunci|الكلمات المفتاحية|كلمات مفتاحية|الكلمات المفاتيح|كلمات مفاتيح|الكلمات الدالة|
		الكلمات الرئيسية|كلمات البحث|کلیدواژه ها|关键词|关键字|關鍵詞|關鍵字|キーワード|주제어|키워드`,
	Classes: `categories and subject descriptors|categories & subject descriptors|category and subject descriptors|
		categories and subjects descriptors|general terms|general term|ccs concepts|acm classification keywords|
		acm reference format|jel classification|jel codes|jel code|jel|jel classification codes|classificação jel|
		pacs|pacs numbers|mathematics subject classification|ams subject classifications|ams subject classification|
		msc|subject areas|subject category|udc|удк|中图分类号|文献标识码|文章编号|
		citation|suggested citation|how to cite|how to cite this article|to cite this version|citation for published version|recommended citation|
		cite this article|cite this article as|
		to cite this article|como citar|como citar este artigo|cómo citar|para citar este artículo|для цитирования|
		article info|article history|article information`,
	Introduction: `introduction|introduzione|introdução|introducere|introducción|einleitung|einführung|inleiding|
		введение|вступ|inledning|wstęp|wprowadzenie|johdanto|giriş|εισαγωγή|introducció|مقدمة|المقدمة|تمهيد|
		引言|绪论|緒論|はじめに|序論|서론`,
	Part: `background|objective|objectives|aim|aims|purpose|method|methods|methodology|materials and methods|
		material and methods|results|findings|results and discussion|discussion|conclusion|conclusions|
		related work|future work|conclusions and future work|objetivo|objetivos|métodos|método|metodologia|
		resultados|discussão|discusión|conclusão|conclusões|conclusiones|conclusión|metodi|risultati|conclusioni|
		obiective|metode|rezultate|concluzii|objectif|objectifs|méthodes|résultats|hintergrund|methoden|ergebnisse|
		diskussion|fazit|заключение|выводы|результаты|النتائج|الخاتمة|خاتمة|结论`,
	Appendix: `appendix|appendices|annex|appendice|apêndice|anexo|anexos|anexă|annexe|annexes|anhang|bijlage|
		приложение|bilaga|liite|ملحق|الملاحق|附录|付録`,
	Thanks: `acknowledgements|acknowledgements and funding|acknowledgments|acknowledgement|acknowledgment|ringraziamenti|agradecimentos|
		agradecimento|mulțumiri|remerciements|agradecimientos|agradecimiento|danksagung|danksagungen|dankwoord|благодарности|
		podziękowania|kiitokset|teşekkür|ευχαριστίες|شكر وتقدير|الشكر والتقدير|شكر وعرفان|致谢|致謝|謝辞`,
	Statement: `funding|funding data|author contributions statement|code availability|ethics statement|informed consent|ethical standards|
		funding information|funding statement|funding sources|financial support|financial disclosure|
		grant disclosures|role of the funding source|competing interests|competing interest|conflict of interest|
		conflicts of interest|conflict of interests|conflict of interest statement|declaration of interest|
		declaration of interests|declaration of competing interest|competing financial interests|disclosure|
		disclosures|disclosure statement|author contributions|authors' contributions|author contribution|
		authors' contribution|description of authors' roles|credit authorship contribution statement|author details|
		author information|authors' information|about the authors|about the author|author biography|
		data availability|data availability statement|availability of data and materials|data accessibility|
		ethics approval|ethical approval|ethics approval and consent to participate|consent for publication|
		compliance with ethical standards|additional information and declarations|declarations|publisher's note|
		open access|supplementary material|supplementary materials|supplemental information|
		electronic supplementary material|supporting information|additional file|additional files|
		financiamento|fonte de financiamento|conflito de interesses|conflitos de interesse|conflito de interesse|
		contribuição dos autores|colaboradores|financiación|financiamiento|conflicto de intereses|
		conflictos de interés|conflitto di interessi|conflict de interese|conflits d'intérêts|liens d'intérêts|
		interessenkonflikt|конфликт интересов|финансирование|сведения об авторах|基金项目|作者简介`,
	References: `references|reference|reference list|list of references|references cited|references and notes|
		notes and references|bibliography|selected bibliography|works cited|literature cited|further reading|
		bibliografia|riferimenti|riferimenti bibliografici|sitografia|referências|referências bibliográficas|
		bibliografie|referințe|referințe bibliografice|références bibliographiques|bibliographie|literatur|
		literaturverzeichnis|quellenverzeichnis|quellen|referenzen|literatuur|literatuurlijst|referenties|литература|
		список литературы|библиография|библиографический список|список использованных источников|
		список использованной литературы|список источников|ссылки на источники|источники|referenser|källförteckning|litteratur|piśmiennictwo|
		lähteet|kirjallisuus|kaynakça|kaynaklar|βιβλιογραφία|βιβλιογραφικές αναφορές|المراجع|مراجع|
		المصادر والمراجع|قائمة المراجع|قائمة المصادر والمراجع|المصادر|الهوامش|参考文献|參考文獻|참고문헌`,
	Contents: `contents|table of contents|brief contents|list of figures|list of tables|list of illustrations|
		list of algorithms|listings|acronyms|list of acronyms|abbreviations|list of abbreviations|list of symbols|
		illustrations|list of plates|list of appendices|list of listings|nomenclature|indice delle figure|indice delle tabelle|
		lista de ilustrações|lista de quadros|lista de gráficos|lista de siglas|lista de abreviaturas|lista de símbolos|
		lista de tablas|índice de tablas|índice de tabelas|liste des abréviations|lista abrevierilor|список сокращений|
		قائمة الجداول|قائمة الأشكال|فهرس الجداول|فهرس الأشكال|
		indice|indice generale|sommario|elenco delle figure|elenco delle tabelle|sumário|lista de figuras|
		lista de tabelas|lista de abreviaturas e siglas|cuprins|lista figurilor|lista tabelelor|table des matières|
		sommaire|table des figures|liste des figures|liste des tableaux|índice general|tabla de contenido|
		índice de figuras|inhalt|inhaltsverzeichnis|abbildungsverzeichnis|tabellenverzeichnis|abkürzungsverzeichnis|
		symbolverzeichnis|stichwortverzeichnis|inhoud|inhoudsopgave|содержание|оглавление|innehåll|
		innehållsförteckning|spis treści|sisällys|sisällysluettelo|içindekiler|περιεχόμενα|المحتويات|الفهرس|
		فهرس المحتويات|قائمة المحتويات|目录|目錄|目次|index|subject index`,
	Preface: `preface|foreword|prefazione|prefácio|prefață|cuvânt înainte|préface|avant-propos|prefacio|prólogo|vorwort|
		geleitwort|voorwoord|предисловие|förord|przedmowa|esipuhe|alkusanat|önsöz|πρόλογος|تصدير|序言|まえがき`,
	Preliminary: `declaration|declaration of authorship|declaration of originality|statement of originality|
		author's declaration|certificate|dedication|epigraph|publications|list of publications|colophon|
		copyright|copyright notice|dichiarazione|dedica|declaração|dedicatória|epígrafe|folha de aprovação|declarație|
		dedicație|déclaration|dédicace|declaración|erklärung|eidesstattliche erklärung|selbstständigkeitserklärung|
		widmung|impressum|إهداء|الإهداء|إقرار|原创性声明|学位论文原创性声明|学位论文版权使用授权书|eigenständigkeitserklärung|ehrenwörtliche erklärung|curriculum vitae|vita|lebenslauf|
		独创性声明`,
}
