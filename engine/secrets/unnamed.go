package secrets

import (
	"slices"
	"strings"
)

// These rules know a secret that has no name and comes from no provider in the table.

// clause is how near, in bytes, a word must be to say much about a run.
const clause = 60

// A mention is the last word that spoke of a credential.
type mention struct {
	role role
	end  int
}

// A candidate is a run of characters that may have been generated, such as acme_live_4fT9...
type candidate struct {
	start, end   int
	prefix, body string
}

// mayBeGenerated turns away nearly every word before the run around it is looked at.
func mayBeGenerated(word string) bool {
	return len(word) >= 10 && (digit.any(word) || upper.any(word[1:]))
}

// candidateAround returns the run that holds the word at a position, and starts no earlier than from.
func candidateAround(text string, from, at int) candidate {
	const inside = dotted | plus | slash
	start := at - inside.runBack(text[from:at])
	if start > 0 && start < at && (text[start-1] == '\\' || text[start-1] == '%') {
		start += min(at-start, punctuationWidth(text[start-1:])-1)
	}
	start += (dot | dash).run(text[start:])
	end := at + inside.run(text[at:])
	end -= dot.runBack(text[:end])
	if padding := equals.run(text[end:]); padding <= 2 && alphanumeric.run(after(text, end+padding)) == 0 {
		end += padding
	}
	body := text[start:end]
	for {
		word := body[:alphanumeric.run(body)]
		if len(word) == len(body) || !(underscore | dash | dot).has(body[len(word)]) || !isPrefixWord(word) {
			return candidate{start, end, text[start : end-len(body)], body}
		}
		body = body[len(word)+1:]
	}
}

func isPrefixWord(word string) bool {
	return len(word) <= 12 && (len(word) < 2 || !lower.any(word) || !upper.any(word[1:])) && (len(word) < 8 || !digit.any(word))
}

// isSecret weighs how the run looks against what stands before it.
func (c candidate) isSecret(text string, last mention) bool {
	isAlphabet := c.prefix == "" && strings.Contains(c.body, "abcdefgh")
	if len(c.body) < 16 || isAlphabet || isFiller(c.body) || c.isAddress(text) || c.isLabelled(text) || c.isLineOfBlock(text) {
		return false
	}
	s := signs{vendor: len(c.prefix) > 2 && len(c.prefix) <= 32, mentioned: c.start-last.end <= reach && last.role != none}
	s.telling = s.vendor && slices.ContainsFunc(wordsOf(c.prefix), isTelling)
	s.joined = s.vendor && strings.HasSuffix(c.prefix, "_")
	if c.start-last.end <= clause && c.isOffered(text) {
		s.offeredAs = last.role
	}
	switch {
	case hex.all(strings.TrimPrefix(c.body, "0x")):
		return c.isHexSecret(s)
	case (hex | dash | underscore | dot).all(c.body):
		return false // UUIDs and dates
	case isMixedCase(c.body):
		return c.isMixedCaseSecret(s)
	}
	return c.isOneCaseSecret(s)
}

// signs are what speaks for a candidate besides its body. The more the body could be a hash or an id, the more it takes.
type signs struct {
	vendor    bool // it has a prefix
	joined    bool // by an underscore, which names of files and images rarely use
	telling   bool // with a word such as "live" or "pat"
	mentioned bool // a credential was spoken of within reach
	offeredAs role // and in the same clause, with the run given as a value
}

func (c candidate) isHexSecret(s signs) bool {
	const commit, openAIID = 40, 50
	switch size := len(c.body); {
	case size < 32 || digit.all(c.body):
		return false
	case size == commit:
		return s.telling && s.joined
	default:
		return s.joined && size > commit && size != openAIID || s.telling && !strings.HasPrefix(c.prefix, "test") || s.offeredAs >= credential
	}
}

func (c candidate) isOneCaseSecret(s signs) bool {
	longest := slices.MaxFunc(strings.FieldsFunc(c.body, isSeparator), func(a, b string) int { return len(a) - len(b) })
	return looksRandom(longest) && !hex.all(longest) && dotted.all(c.body) &&
		(s.vendor && len(longest) >= 32 || len(longest) >= 24 && (s.telling || c.prefix == "" && s.offeredAs >= credential))
}

func (c candidate) isMixedCaseSecret(s signs) bool {
	switch size := len(c.body); {
	case !isGenerated(c.body):
		return false
	case s.telling:
		return true
	case size < 30: // as long as most services' ids
		return size >= 20 && !s.vendor && s.offeredAs >= token
	case s.joined || s.mentioned:
		return true
	default:
		return dotted.all(c.body) && (s.vendor || size >= 32 && size <= reach && !isPublicID(c.body))
	}
}

func isSeparator(r rune) bool { return r == '_' || r == '-' || r == '.' }

// isTelling reports whether a word of a prefix is one that issuers put in credentials.
func isTelling(word string) bool {
	return hasAnySuffix(word, "key", "token", "secret") || slices.Contains([]string{"sk", "api", "pat", "tok", "tkn", "live", "test"}, word)
}

// isOffered reports whether the run is given as a value, and not as the name of a thing, as in "request 4bf9...".
func (c candidate) isOffered(text string) bool {
	lead := strings.TrimRight(before(text, c.start), " \"'`*")
	return slices.Contains([]string{"", "is", "was", "now", "use", "try", "with", "to", "one", "it"}, strings.ToLower(lead[len(lead)-letter.runBack(lead):]))
}

// isAddress reports whether the run is a path, a file, a host or a part of a URL.
func (c candidate) isAddress(text string) bool {
	run, lead := text[c.start:c.end], before(text, c.start)
	if ending := run[strings.LastIndexByte(run, '.')+1:]; len(ending) <= 8 && (lower | digit).all(ending) {
		return true
	}
	if first, _, found := strings.Cut(strings.TrimLeft(run, "/"), "/"); found && (strings.Contains(run, ".") || len(first) >= 3 && (lower|digit|dash|underscore).all(first)) {
		return true
	}
	return strings.Contains(lastField(lead), "://") && !strings.ContainsAny(lastField(lead[strings.LastIndex(lead, "://"):]), `"',`) || strings.HasSuffix(lead, `\`)
}

// isLabelled reports whether the prefix, or one of the last words before it, calls the run something that is no secret.
func (c candidate) isLabelled(text string) bool {
	const farthest = 4
	lead := before(text, c.start)
	words := wordsOf(lead[max(0, len(lead)-clause):])
	return slices.ContainsFunc(words[max(0, len(words)-farthest):], isLabel) ||
		slices.ContainsFunc(wordsOf(c.prefix), func(word string) bool { return isLabel(word) || isIDPrefix(word) }) ||
		hasAnySuffix(lead, "h1:", "base64,")
}

func isLabel(word string) bool {
	return slices.Contains([]string{
		"id", "ids", "uid", "uuid", "guid", "cid", "sid", "ref", "rev", "revision", "commit", "version", "etag", "nonce", "cursor", "page", "trace",
		"hash", "hashes", "sha", "md", "digest", "checksum", "sum", "integrity", "fingerprint", "thumbprint", "signature", "challenge", "verification",
		"public", "pub", "pubkey", "publishable", "site", "sitekey", "ssh", "ecdsa", "cert", "certificate", "address", "idempotency", "cache",
	}, word)
}

// isIDPrefix knows the long ids of the model and payment APIs, and the names that people give to what a hash tells apart.
func isIDPrefix(word string) bool {
	return slices.Contains([]string{
		"msg", "req", "resp", "rs", "fc", "ws", "call", "toolu", "chatcmpl", "file", "pk", "cs", "phc",
		"tmp", "temp", "build", "backup", "run", "job", "image", "snapshot",
	}, word)
}

// isLineOfBlock reports whether the run is one line of wrapped base64, such as a certificate.
func (c candidate) isLineOfBlock(text string) bool {
	const width = 60
	const between = " \t\r\n\"'"
	above := strings.TrimSuffix(strings.TrimRight(text[max(0, c.start-reach):c.start], between), `\n`)
	below := strings.TrimLeft(strings.TrimPrefix(after(text, c.end), `\n`), between)
	return strings.HasSuffix(above, "-----") || (alphanumeric|plus|slash).runBack(above) >= width || c.end-c.start >= width && (alphanumeric|plus|slash).run(below) >= width
}

// isPublicID knows wallets and content ids by their base58, and Google's documents by their first digit and length.
func isPublicID(body string) bool {
	base58 := alphanumeric.all(body) && !strings.ContainsAny(body, "0OIl")
	return base58 && slices.Contains([]int{34, 43, 44, 46}, len(body)) || body[0] == '1' && (len(body) == 33 || len(body) == 44)
}
