package words_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory/words"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "",
		"The retries aren't running":          "retri run",
		"Don’t touch Ana's build":             "touch ana build",
		"maxConns max_conns MAX_CONNS":        "maxconn max conn maxconn max conn maxconn max conn",
		"HTTPServer parseURLs APIs":           "httpserver http server parseurl pars url api",
		"__init__ use-after-free":             "init use free",
		"port 5432, v1.22.3. Done":            "port 5432 v1.22.3 v 1.22.3 done",
		"sha256 30ms 9be41c0":                 "sha256 sha 256 30ms 30 ms 9be41c0",
		"Café cafe\u0301 STRASSE Straße":      "cafe cafe strass strass",
		"Łódź ＡＢＣ１":                           "lodz abc1 abc 1",
		"数据库":                                 "数 数据 据 据库 库",
		"用pnpm装":                              "用 pnpm 装",
		"ｶﾞｽ カ\u3099ス":                        "ガ ガス ス ガ ガス ス",
		"हिन्दी привет":                       "हिन्दी привет",
		"\"a\" OR -b* NEAR(x) \xff\x00 ❤️ ok": "b near x ok",
	} {
		assert.Equal(t, want, strings.Join(words.Terms(text), " "), text)
	}
}

func TestScanPointsAtTheText(t *testing.T) {
	text := "Naïve lockAccounts 数据"
	var pieces []string
	for word := range words.Scan(text) {
		pieces = append(pieces, text[word.Start:word.End])
	}
	assert.Equal(t, []string{"Naïve", "lockAccounts", "lock", "Accounts", "数", "数据", "据"}, pieces)
}

func TestQueryIsDistinctAndPrefersPairs(t *testing.T) {
	var terms []string
	for _, word := range words.Query("retry retries 数据库 猫") {
		terms = append(terms, word.Term)
	}
	assert.Equal(t, []string{"retri", "数据", "据库", "猫"}, terms)
	assert.Contains(t, words.Terms("黒猫が好き"), "猫")
}

func TestUnfinished(t *testing.T) {
	for text, want := range map[string]string{"refund Tim": "tim", "refund ": "", "Caf\u00e9": "cafe", "数据": "", "max_co": "co", "": ""} {
		assert.Equal(t, want, words.Unfinished(text), text)
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"maxConns a_b don't 1.5", "数据库ｶﾞ", "e\u0301\xff_'", "İǅ ﬁ½ ㍿", strings.Repeat("é", 70)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		indexed := map[string]bool{}
		for word := range words.Scan(text) {
			require.True(t, 0 <= word.Start && word.Start < word.End && word.End <= len(text))
			require.True(t, word.Term != "" && len(word.Term) <= words.MaxTermBytes && utf8.ValidString(word.Term), word.Term)
			require.False(t, strings.ContainsFunc(word.Term, func(r rune) bool {
				return r != '.' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
			}), word.Term)
			indexed[word.Term] = true
		}
		for _, word := range words.Query(text) {
			require.True(t, indexed[word.Term], "a text must find itself by %q", word.Term)
		}
		for range words.Scan(text) {
			break // the runtime panics if the scanner goes on
		}
	})
}

func BenchmarkTerms(b *testing.B) {
	text := "Uploads over 25 MB go through presignUpload() in storage/s3.go, because the proxy buffers whole bodies and timed out."
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		words.Terms(text)
	}
}
