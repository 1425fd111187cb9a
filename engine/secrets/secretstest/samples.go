// Package secretstest makes up credentials at run time, so that no source file holds one.
package secretstest

import (
	"math/rand/v2"
	"strings"
)

// Sample is a text that holds one made-up secret.
type Sample struct{ Kind, Text, Secret string }

// Alphabets of generated secrets.
const (
	digits       = "0123456789"
	hex          = digits + "abcdef"
	capitals     = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	Alphanumeric = digits + capitals + "abcdefghijklmnopqrstuvwxyz"
)

// Random returns n characters of an alphabet.
func Random(source *rand.Rand, alphabet string, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(text)
}

// Samples returns secrets of many kinds, in the settings where people paste them.
func Samples(seed uint64) []Sample {
	source := rand.New(rand.NewPCG(seed, 0))
	of := func(alphabet string, n int) string { return Random(source, alphabet, n) }
	mixed := func(n int) string { return of(Alphanumeric, n) }
	chosen := func() string { return "Otter" + of(digits, 4) + "!b" }
	pem := func(label, lineBreak string) string {
		return strings.Join([]string{"-----BEGIN " + label + "-----", mixed(64), mixed(64), mixed(10) + "==", "-----END " + label + "-----"}, lineBreak)
	}
	var samples []Sample
	add := func(kind, frame, secret string) {
		samples = append(samples, Sample{kind, strings.Replace(frame, "§", secret, 1), secret})
	}
	for _, token := range [][2]string{
		{"anthropic-key", "sk-ant-api03-" + mixed(93)}, {"openai-key", "sk-proj-" + mixed(74)}, {"api-key", "sk-" + mixed(48)},
		{"openrouter-key", "sk-or-v1-" + of(hex, 64)}, {"stripe-key", "sk_live_" + mixed(24)}, {"webhook-secret", "whsec_" + mixed(32)},
		{"github-token", "ghp_" + mixed(36)}, {"github-token", "github_pat_" + mixed(22) + "_" + mixed(59)}, {"gitlab-token", "glpat-" + mixed(20)},
		{"aws-access-key", "AKIA" + of(capitals+"234567", 16)}, {"google-api-key", "AIza" + mixed(35)}, {"google-oauth-secret", "GOCSPX-" + mixed(28)},
		{"slack-token", "xoxb-" + of(digits, 12) + "-" + of(digits, 12) + "-" + mixed(24)}, {"npm-token", "npm_" + mixed(36)},
		{"pypi-token", "pypi-Ag" + mixed(70)}, {"docker-token", "dckr_pat_" + mixed(27)}, {"huggingface-token", "hf_" + of(Alphanumeric[10:], 34)},
		{"groq-key", "gsk_" + mixed(52)}, {"sendgrid-key", "SG." + mixed(22) + "." + mixed(43)}, {"twilio-key", "SK" + of(hex, 32)},
		{"shopify-token", "shpat_" + of(hex, 32)}, {"digitalocean-token", "dop_v1_" + of(hex, 64)}, {"vault-token", "hvs." + mixed(90)},
		{"age-key", "AGE-SECRET-KEY-1" + of(capitals+digits, 58)}, {"linear-key", "lin_api_" + mixed(40)}, {"mailchimp-key", of(hex, 32) + "-us14"},
		{"telegram-token", of(digits, 10) + ":AA" + mixed(33)}, {"discord-token", "MT" + mixed(21) + "4x7." + mixed(6) + "." + mixed(38)},
		{"jwt", "eyJ" + mixed(33) + ".eyJ" + mixed(300) + "." + mixed(43)},
		{"private-key", pem("RSA PRIVATE KEY", "\n")}, {"private-key", pem("OPENSSH PRIVATE KEY", "\r\n  ")},
	} {
		add(token[0], "§", token[1])
	}
	add("private-key", `{"private_key": "§\n"}`, pem("PRIVATE KEY", `\n`))
	add("github-token", "GITHUB_TOKEN=§", "ghp_"+mixed(36))
	add("slack-webhook", "https://§", "hooks.slack.com/services/T"+of(capitals, 8)+"/B"+of(capitals, 8)+"/"+mixed(24))
	add("url-password", "postgres://app:§@db.internal:5432/app", chosen())
	add("url-password", "redis://:§@cache:6379", "p@"+mixed(9)+"q")
	add("password", "DB_PASSWORD=§", "lantern"+of("bcdfg", 5))
	add("password", `export SMTP_PASS="§"`, "tall green "+of("bcdfg", 5))
	add("password", `{"password": "§", "port": 5432}`, chosen())
	add("password", "Server=db;User Id=sa;Password=§;Encrypt=true", chosen())
	add("password", "<password>§</password>", chosen())
	add("password", "the password is §.", chosen())
	add("password", "my password for the staging box is `§`", chosen())
	add("password", "The password is:\n\n```text\n§\n```", chosen())
	add("password", "| Admin password | § |", chosen())
	add("password", "psql --password § -h db", chosen())
	add("password", "mysql -u root -p§ app", chosen())
	add("password", "curl -u admin:§ https://example.com", chosen())
	add("password", "CREATE USER app WITH PASSWORD '§';", chosen())
	add("secret", "aws_secret_access_key = §", mixed(19)+"/"+mixed(20))
	add("secret", "JWT_SECRET=§", of(hex, 64))
	add("secret", "AccountName=app;AccountKey=§;EndpointSuffix=core", mixed(286)+"==")
	add("secret", "X-Api-Key: §", mixed(32))
	add("secret", "https://example.com/v1?access_token=§&page=2", mixed(32))
	add("secret", "the API key is §", of(hex, 32))
	add("token", "cli --token §", mixed(40))
	add("authorization", `-H "Authorization: Bearer §"`, mixed(40))
	add("authorization", "Authorization: Basic §", mixed(30)+"==")
	add("cookie", "Cookie: theme=dark; sid=§; lang=en", mixed(32))
	return samples
}
