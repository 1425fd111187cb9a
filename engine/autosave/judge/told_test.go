package judge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tilik/engine/autosave/judge"
)

func TestWhatTheUserSaysCountsWhateverTheReply(t *testing.T) {
	for prompt, want := range map[string]judge.Verdict{
		"Don't use default exports in this codebase.":                       judge.Save,
		"In this project always run make lint before committing":            judge.Save,
		"Could you always use British spelling from now on?":                judge.Save,
		"We decided to go with Postgres instead of MySQL because of JSONB.": judge.Save,
		"Stop adding comments to every line, I hate that.":                  judge.Save,
		"Use tabs, not spaces.":                                             judge.Hold,
		"FYI the staging DB is on port 5433":                                judge.Save,
		"以后请一律使用 pnpm，不要用 npm。":                                             judge.Hold,
		"今後は必ず日本語でコミットメッセージを書いてください。":                                       judge.Hold,
		"앞으로는 항상 pnpm을 사용해 주세요.":                                            judge.Hold,
		"Всегда используй pnpm вместо npm.":                                 judge.Hold,
		"Ab jetzt immer Tabs statt Leerzeichen verwenden.":                  judge.Hold,
		"Mulai sekarang selalu pakai pnpm, jangan npm.":                     judge.Hold,
		"Always fails on CI for some reason":                                judge.Skip,
		"Don't ever do that again":                                          judge.Hold,
		"Every time you run it it crashes":                                  judge.Skip,
		"In the future we might add billing":                                judge.Skip,
		"Use the logger in this project to print the request id":            judge.Skip,
		"can you explain why we decided on redis because i forgot":          judge.Skip,
		"> Always use tabs for indentation.\n\nis this right?":              judge.Skip,
		"Stop adding comments":                                              judge.Hold,
		"the build is green":                                                judge.Skip,
		"Remember: no force pushes to release branches":                     judge.Save,
		"Never got the email":                                               judge.Skip,
		"I prefer the second one":                                           judge.Skip,
		"Remember that bug we saw yesterday":                                judge.Skip,
		"Use the helper from the other file":                                judge.Skip,
		"以后还会这样吗？":                                                          judge.Skip,
		"Lance les tests, merci":                                            judge.Skip,
	} {
		j := judge.Judge(prompt, "OK.", nil)
		if assert.Equal(t, want, j.Verdict, prompt) && want != judge.Skip {
			assert.Equal(t, prompt, j.Takeaway)
		}
	}
}

func TestAnExplanationInAnotherLanguageIsHeld(t *testing.T) {
	for reply, kind := range map[string]string{
		"我们决定使用 NATS 而不是 Kafka，因为没人想维护 ZooKeeper。":                                               "decision",
		"Wir haben uns für NATS statt Kafka entschieden, weil niemand ZooKeeper betreiben will.": "decision",
		"根本原因是 `cache.get` 在过期后返回旧值。":                                                            "fix",
	} {
		j := judge.Judge("", reply, nil)
		assert.Equal(t, []string{string(judge.Hold), kind, reply}, []string{string(j.Verdict), j.Type, j.Takeaway})
	}
	assert.Equal(t, judge.Skip, judge.Judge("运行测试", "测试全部通过。", nil).Verdict)
}
