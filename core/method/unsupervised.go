package method

// unsupervised lists the published methods that need no keyphrases to learn from.
var unsupervised = []registration{firstPhrases}
