package secrets

import (
	"strings"
	"sync"
)

// A provider issues tokens that start with a fixed prefix.
type provider struct {
	kind     string
	prefixes string // separated by spaces
	body     charset
	shortest int // of the body
	// common marks a prefix that ordinary names have too, so that the body must look random.
	common bool
}

// Where one prefix begins another, the longer comes first.
var providers = []provider{
	{"anthropic-key", "sk-ant-", base64URL, 20, true},
	{"openrouter-key", "sk-or-v1-", alphanumeric, 20, false},
	{"openai-key", "sk-proj- sk-svcacct- sk-admin-", base64URL, 20, false},
	{"api-key", "sk-", base64URL, 20, true},
	{"stripe-key", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", alphanumeric, 10, false},
	{"api-key", "sk_", alphanumeric, 32, true},
	{"webhook-secret", "whsec_", base64, 20, false},
	{"github-token", "ghp_ gho_ ghu_ ghs_ ghr_", alphanumeric, 20, false},
	{"github-token", "github_pat_", identifier, 30, true},
	{"gitlab-token", "glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glft- glagent- glffct- glimt- GR1348941", dotted, 20, false},
	{"aws-access-key", "AKIA ASIA ABIA ACCA", upper | digit, 16, false},
	{"aws-bedrock-key", "ABSK", base64, 100, true},
	{"google-api-key", "AIza", base64URL, 30, false},
	{"google-oauth-secret", "GOCSPX-", base64URL, 20, false},
	{"google-oauth-token", "ya29. 1//0", dotted, 30, true},
	{"slack-token", "xoxb- xoxp- xoxa- xoxo- xoxr- xoxs- xoxe- xoxc- xoxd- xapp-", base64URL, 16, false},
	{"slack-webhook", "hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/", base64, 30, false},
	{"discord-webhook", "discord.com/api/webhooks/ discordapp.com/api/webhooks/", base64URL | base64, 40, false},
	{"teams-webhook", "IncomingWebhook/", base64URL | base64, 32, false},
	{"npm-token", "npm_", alphanumeric, 30, false},
	{"pypi-token", "pypi-Ag", base64URL, 30, false},
	{"rubygems-token", "rubygems_", hex, 40, false},
	{"docker-token", "dckr_pat_ dckr_oat_", base64URL, 20, false},
	{"huggingface-token", "hf_ api_org_", alphanumeric, 30, false},
	{"groq-key", "gsk_", alphanumeric, 30, false},
	{"xai-key", "xai-", alphanumeric, 40, false},
	{"perplexity-key", "pplx-", alphanumeric, 40, false},
	{"replicate-token", "r8_", alphanumeric, 30, false},
	{"nvidia-key", "nvapi-", base64URL, 40, false},
	{"langsmith-key", "lsv2_pt_ lsv2_sk_", identifier, 30, false},
	{"pinecone-key", "pcsk_", identifier, 40, false},
	{"tavily-key", "tvly-", base64URL, 24, true},
	{"sendgrid-key", "SG.", dotted, 40, true},
	{"mailgun-key", "key-", hex, 32, false},
	{"brevo-key", "xkeysib- xsmtpsib-", base64URL, 40, false},
	{"resend-key", "re_", identifier, 30, true},
	{"twilio-key", "SK", hex, 32, false},
	{"shopify-token", "shpat_ shpca_ shppa_ shpss_", alphanumeric, 30, false},
	{"square-token", "sq0atp- sq0csp-", base64URL, 20, false},
	{"meta-token", "EAA", alphanumeric, 60, true},
	{"digitalocean-token", "dop_v1_ doo_v1_ dor_v1_", alphanumeric, 40, false},
	{"heroku-key", "HRKU-", base64URL, 30, false},
	{"netlify-token", "nfp_", alphanumeric, 30, false},
	{"vercel-token", "vcp_ vck_", alphanumeric, 24, true},
	{"fly-token", "fo1_ fm1a_ fm1r_ fm2_", base64URL | base64, 40, true},
	{"supabase-key", "sbp_ sb_secret_", base64URL, 24, true},
	{"planetscale-token", "pscale_tkn_ pscale_pw_ pscale_oauth_", dotted, 30, false},
	{"databricks-token", "dapi", hex, 32, false},
	{"vault-token", "hvs. hvb. hvr.", base64URL, 24, true},
	{"doppler-token", "dp.pt. dp.st. dp.sa. dp.ct.", dotted, 30, true},
	{"1password-token", "ops_eyJ", base64URL | base64, 40, false},
	{"1password-key", "A3-", upper | digit | dash, 36, false},
	{"openshift-token", "sha256~", base64URL, 43, false},
	{"age-key", "AGE-SECRET-KEY-1", alphanumeric, 40, false},
	{"tailscale-key", "tskey-", base64URL, 20, true},
	{"pulumi-token", "pul-", hex, 40, false},
	{"terraform-token", "atlasv1.", base64URL, 40, false},
	{"grafana-token", "glsa_ glc_", base64URL | base64, 30, true},
	{"sentry-token", "sntrys_ sntryu_", base64URL | base64, 40, false},
	{"new-relic-key", "NRAK- NRII-", base64URL, 24, false},
	{"sonar-token", "squ_ sqp_ sqa_", hex, 40, false},
	{"circleci-token", "CCIPAT_", identifier, 40, false},
	{"postman-key", "PMAK-", hex | dash, 40, false},
	{"atlassian-token", "ATATT ATCTT", base64URL | base64, 40, false},
	{"linear-key", "lin_api_ lin_oauth_", alphanumeric, 30, false},
	{"notion-token", "ntn_ secret_", alphanumeric, 40, true},
	{"figma-token", "figd_", base64URL, 30, false},
	{"mapbox-token", "sk.eyJ", dotted, 40, false},
}

type prefixRule struct {
	prefix string
	*provider
}

// A pair of bytes picks the few rules that can start at a word; most words have none.
func bucket(text string) byte { return text[0]*31 + text[1] }

var rulesByBucket = sync.OnceValue(func() *[256][]prefixRule {
	var rules [256][]prefixRule
	for i := range providers {
		for prefix := range strings.FieldsSeq(providers[i].prefixes) {
			rules[bucket(prefix)] = append(rules[bucket(prefix)], prefixRule{prefix, &providers[i]})
		}
	}
	return &rules
})

func providerToken(text string, at int) (Span, bool) {
	for _, rule := range rulesByBucket()[bucket(text[at:])] {
		if !strings.HasPrefix(text[at:], rule.prefix) {
			continue
		}
		from := at + len(rule.prefix)
		body := after(text, from)
		body = body[:rule.body.run(body)]
		if len(body) < rule.shortest || isFiller(body) || rule.common && !looksRandom(body) {
			continue
		}
		end := from + (rule.body | base64URL).run(text[from:])
		return Span{at, end - dot.runBack(text[:end]), rule.kind}, true
	}
	return Span{}, false
}
