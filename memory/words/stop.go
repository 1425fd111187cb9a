package words

// isStopWord takes a folded word. A switch costs nothing at start-up, where a map would.
func isStopWord(word string) bool {
	switch word {
	case "a", "about", "above", "after", "again", "against", "all", "also", "am", "an", "and", "any", "anything", "are",
		"arent", "as", "at", "be", "because", "been", "before", "being", "below", "between", "both", "but", "by", "can",
		"cannot", "cant", "could", "couldnt", "did", "didnt", "do", "does", "doesnt", "doing", "dont", "during", "each",
		"either", "else", "etc", "even", "ever", "every", "few", "for", "from", "further", "had", "hadnt", "has", "hasnt",
		"have", "havent", "having", "he", "her", "here", "hers", "herself", "him", "himself", "his", "how", "however", "i",
		"if", "im", "in", "into", "is", "isnt", "it", "its", "itself", "ive", "just", "let", "lets", "may", "me", "might",
		"more", "most", "much", "must", "my", "myself", "neither", "no", "nor", "not", "now", "of", "off", "on", "once",
		"only", "onto", "or", "other", "our", "ours", "ourselves", "out", "over", "own", "per", "please", "pls", "quite",
		"rather", "really", "s", "same", "shall", "she", "should", "shouldnt", "so", "some", "something", "such", "t", "than",
		"that", "thats", "the", "their", "theirs", "them", "themselves", "then", "there", "theres", "these", "they", "theyre",
		"this", "those", "though", "through", "thus", "to", "too", "under", "until", "up", "upon", "us", "very", "via", "was",
		"wasnt", "we", "were", "werent", "weve", "what", "whats", "when", "where", "wheres", "whether", "which", "while",
		"who", "whom", "whos", "whose", "why", "will", "with", "within", "without", "wont", "would", "wouldnt", "yet", "you",
		"youre", "your", "yours", "yourself", "youve":
		return true
	}
	return false
}
