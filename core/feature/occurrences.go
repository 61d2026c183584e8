package feature

import (
	"math/bits"

	"catchword/core/boost"
	"catchword/core/lang"
	"catchword/core/phrase"
)

// maxContexts is how many occurrences are enough to know how a phrase is used.
const maxContexts = 32

// contexts counts the ways that a phrase stands among its neighbours.
type contexts struct {
	nominal, proper, opens, closes, whole, cutsName, quoted, listed, subject int
	free, capitalised                                                        int
	before, after                                                            int // sums of rates
}

func (d *Describer) describeContexts(row *boost.Row, c *phrase.Candidate) {
	a, o := d.a, c.Model
	var n contexts
	sample := c.Occurrences[:min(len(c.Occurrences), maxContexts)]
	for _, o := range sample {
		d.countContext(&n, o)
	}
	size := len(sample)
	row[FirstTag], row[LastTag] = uint8(a.Tokens[o.Start].Tag), uint8(a.Tokens[o.End-1].Tag)
	before, after := d.neighbours(o)
	row[TagBefore], row[TagAfter] = uint8(before.Tag), uint8(after.Tag)
	row[NominalShare], row[ProperShare] = share(n.nominal, size), share(n.proper, size)
	row[OpensShare], row[ClosesShare], row[WholeShare] = share(n.opens, size), share(n.closes, size), share(n.whole, size)
	row[WholeCount] = level(float32(n.whole*len(c.Occurrences)) / float32(size))
	row[CutsNameShare], row[QuotedShare] = share(n.cutsName, size), share(n.quoted, size)
	row[ListedShare], row[SubjectShare] = share(n.listed, size), share(n.subject, size)
	row[CapitalisedShare] = share(2*n.capitalised+1, 2*n.free+2)
	row[WordBeforeRate], row[WordAfterRate] = uint8(uint32(n.before)/uint32(size)), uint8(uint32(n.after)/uint32(size))
}

// beyond stands for the neighbour of a phrase at the edge of its sentence.
var beyond = lang.Token{Word: &lang.Word{}, Tag: lang.NoTag}

func (d *Describer) neighbours(o phrase.Occurrence) (before, after *lang.Token) {
	tokens := d.a.Tokens
	before, after = &beyond, &beyond
	if !tokens[o.Start].At(lang.OpensSentence) {
		before = &tokens[o.Start-1]
	}
	if int(o.End) < len(tokens) && !tokens[o.End].At(lang.OpensSentence) {
		after = &tokens[o.End]
	}
	return before, after
}

func (d *Describer) countContext(n *contexts, o phrase.Occurrence) {
	first, last := &d.a.Tokens[o.Start], &d.a.Tokens[o.End-1]
	before, after := d.neighbours(o)
	opens, closes, cutsName := !d.tokens[o.Start].continues, true, d.tokens[o.Start].nameGoes
	if before == &beyond {
		n.before += int(d.words.atBreak.before)
	} else {
		n.before += int(d.tokens[o.Start-1].before)
	}
	if after == &beyond {
		n.after += int(d.words.atBreak.after)
	} else {
		next := &d.tokens[o.End]
		n.after += int(next.after)
		closes, cutsName = !next.continues, cutsName || next.nameGoes
	}
	head := last
	if d.document[HeadFirst] != 0 {
		head = first
	}
	n.nominal += int(flag(head.Tag.Nominal()))
	n.proper += int(flag(head.Tag == lang.ProperNoun))
	n.opens += int(flag(opens))
	n.closes += int(flag(closes))
	n.whole += int(flag(opens && closes))
	n.cutsName += int(flag(cutsName))
	n.quoted += int(flag(isEnclosing(before) && isEnclosing(after)))
	n.listed += int(flag(isListing(before) && (isListing(after) || after.Tag == lang.Punctuation) || opens && after.Tag == lang.Conjunction))
	n.subject += int(flag(after.Tag == lang.Verb || after.Tag == lang.Auxiliary))
	if !last.At(lang.CaseForced) {
		n.free++
		n.capitalised += int(flag(first.Is(lang.AnyCapital) && last.Is(lang.AnyCapital)))
	}
}

func isEnclosing(token *lang.Token) bool {
	if token.Is(lang.Sign) {
		switch token.Text {
		case "(", ")", `"`, "'", "“", "”", "„", "‘", "’", "«", "»", "「", "」", "《", "》":
			return true
		}
	}
	return false
}

func isListing(token *lang.Token) bool {
	return token.Tag == lang.Conjunction || token.Is(lang.Sign) && (token.Text == "," || token.Text == "،" || token.Text == "、")
}

func (d *Describer) describePositions(row *boost.Row, c *phrase.Candidate) {
	const parts = 16
	total, count := int32(len(d.a.Tokens)), int32(len(c.Occurrences))
	ending := total - min(total/4, 600)
	var inTitle, inFirst250, inFirst1000, inEnding, inHeadings int
	var present uint32
	toPart := parts / float32(total)
	for _, o := range c.Occurrences {
		inTitle += int(flag(int(o.Start) < d.a.TitleTokens))
		inFirst250 += int(flag(o.Start < 250))
		inFirst1000 += int(flag(o.Start < 1000))
		inEnding += int(flag(o.Start >= ending))
		inHeadings += int(flag(d.a.Tokens[o.Start].At(lang.InHeading)))
		present |= 1 << (uint32(float32(o.Start)*toPart) & 31)
	}
	first, last := c.Occurrences[0], c.Occurrences[count-1]
	row[Frequency], row[RelativeFrequency] = level(count), level(10_000*float32(count)/float32(total))
	row[InTitle], row[InHeadings] = capped(inTitle), level(max(inHeadings-inTitle, 0))
	if inTitle > 0 {
		row[TitleShare] = share(first.Len(), d.a.TitleTokens)
	}
	row[InFirst250], row[InFirst1000], row[InEnding] = level(inFirst250), level(inFirst1000), level(inEnding)
	row[FirstPosition], row[SecondPosition] = level(first.Start), boost.MaxValue
	if count > 1 {
		row[SecondPosition] = level(c.Occurrences[1].Start)
	}
	row[FirstShare], row[LastShare], row[Spread] = share(first.Start, total), share(last.Start, total), share(last.Start-first.Start, total)
	row[Parts] = uint8(bits.OnesCount32(present))
	maximal := max(count-c.Extended, 0)
	row[Maximality], row[MaximalCount] = share(maximal, count), level(maximal)
}
