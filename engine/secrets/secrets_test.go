package secrets_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/secrets"
	"tilik/engine/secrets/secretstest"
)

func TestEveryKindIsMasked(t *testing.T) {
	kinds := map[string]bool{}
	for seed := range uint64(200) {
		for _, sample := range secretstest.Samples(seed) {
			for _, frame := range []string{"%s", "Use %s for now.", "first\r\n%s\r\nlast"} {
				text := fmt.Sprintf(frame, sample.Text)
				want := strings.Replace(text, sample.Secret, "[REDACTED:"+sample.Kind+"]", 1)
				require.Equal(t, want, secrets.Mask(text), text)
			}
			kinds[sample.Kind] = true
		}
	}
	assert.GreaterOrEqual(t, len(kinds), 30)
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		"Fixed in commit 9fceb02d0ae598e95dc970b74767f19372d61af8, see 9fceb02.",
		"The idempotency key is 123e4567-e89b-12d3-a456-426614174000.",
		"cache key: 9fceb02d0ae598e95dc970b74767f19372d61af8",
		"key=123e4567-e89b-12d3-a456-426614174000",
		"image@sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
		"The private key is in /home/dev/.ssh/id_ed25519 and PWD=/srv/app2/current.",
		"SECRET_KEY=/run/secrets/app_key TLS_KEY=certs/server2.key",
		"The password is hashed with argon2id. The password is bcrypt-hashed. The password is SHA-256.",
		"The token is refreshed every 3600s, and the password is required.",
		"Password: must be 12 characters or more. The password is 12-character text.",
		"The password for staging is in 1Password. The password is `DB_PASSWORD`.",
		"MAX_TOKENS=4096 max_token: 200000 TOKEN_TTL=3600 PASSWORD_MIN_LENGTH=12",
		"API_KEY=your-api-key-here DB_PASSWORD=${DB_PASSWORD} TOKEN=$GITHUB_TOKEN SECRET=<secret> PASSWORD=****",
		"API_KEY=\nPASSWORD= next",
		"token: ${{ secrets.GITHUB_TOKEN }}\nid-token: write",
		`password = os.environ["DB_PASSWORD"]; apiKey: process.env.API_KEY, secret = getSecret2(name)`,
		"login(user=user, password=password); password: string; password: hashedPassword",
		`{"password": "Password is required", "token_type": "Bearer", "key": "user_profile_v2"}`,
		"postgres://user:password@localhost:5432/app and redis://:${PASS}@cache",
		"http://localhost:3000/@vite/client git@github.com:acme/app.git ssh://git@host:22/repo https://example.com/a:b@c",
		"Authorization: Bearer <token>, Bearer authentication, Basic internationalization",
		"sk-learn-compatible-estimator-interface task-management-system-overview re_compile_pattern_for_all_the_inputs_v2",
		"hf_hub_download npm_config_registry OPENAI_API_KEY=sk-... ghp_" + strings.Repeat("x", 36),
		"The file starts with -----BEGIN RSA PRIVATE KEY----- and must be converted.",
		"mysql -u root -p appdb; mkdir -p build2/out; docker run -p 5432:5432 postgres",
		"Pass --password to set it, or --token flag; all tests pass: 142/142 bypass=enabled1",
		"The key is useCallbackWithLatestRef2 and the token is AbstractSingletonProxyFactoryBean.",
		"const apiKey = process.env.OPENAI_API_KEY; GET /etc/passwd HTTP/1.1; Auth: `TENANT_API_KEY=<key>`\n\tpw *io.PipeWriter",
		"| `password` | `string` | required |\n| DB_PASSWORD | The database's password |\ncat token | base64",
		"密码由 bcrypt 加密，token 每小时刷新。",
	} {
		assert.Equal(t, text, secrets.Mask(text))
	}
}

func TestKeyThatIsCutOffLeavesTheProseAfterIt(t *testing.T) {
	line := secretstest.Random(rand.New(rand.NewPCG(1, 1)), secretstest.Alphanumeric, 64)
	text := "-----BEGIN " + "PRIVATE KEY-----\n" + line + "\n" + line + "\nand see internal/server/certificates too"
	assert.Equal(t, "[REDACTED:private-key]\nand see internal/server/certificates too", secrets.Mask(text))
}

func TestSeveralSecretsInOneText(t *testing.T) {
	var text, want strings.Builder
	for _, sample := range secretstest.Samples(1) {
		text.WriteString(sample.Text + "\n")
		want.WriteString(secrets.Mask(sample.Text) + "\n")
	}
	assert.Equal(t, want.String(), secrets.Mask(text.String()))
}

func FuzzMask(f *testing.F) {
	for _, sample := range secretstest.Samples(1) {
		f.Add(sample.Text)
	}
	for _, form := range forms() {
		f.Add(fmt.Sprintf(form[0], form[1]))
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, span := range secrets.Find(text) {
			require.True(t, end <= span.Start && span.Start < span.End && span.End <= len(text), "%+v", span)
			end = span.End
		}
		require.Empty(t, secrets.Find(secrets.Mask(text)))
	})
}

func BenchmarkMask(b *testing.B) {
	for name, unit := range map[string]string{
		"prose":    "Refund calls get 20 s, not the usual 5, because the provider settles a refund inside the request. See `psp/client.go`. ",
		"prefixes": "sk-", "names": "password=", "urls": "a://b:", "headers": "-----BEGIN " + "PRIVATE KEY----- ", "parts": "eyJabcdefgh-",
		"table": "| token |\n|---|\n", "ids": "a1B2c3D4e5F6-", "keys": "acme key ", "manifest": "kind: Secret\ndata:\n  a: b\n", "chinese": "数据库的密码每天都会更换，",
	} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				secrets.Mask(text)
			}
		})
	}
}
