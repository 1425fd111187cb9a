package secrets_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tilik/engine/secrets"
	"tilik/engine/secrets/secretstest"
)

// forms pairs the ways in which people write a secret down with a made-up one.
func forms() [][2]string {
	source := rand.New(rand.NewPCG(3, 3))
	random := func(n int) string { return secretstest.Random(source, secretstest.Alphanumeric, n) }
	hex := func(n int) string { return secretstest.Random(source, "0123456789abcdef", n) }
	const chosen = "Wint3rMoon59x"
	return [][2]string{
		{"machine api.example.com login bob password %s", chosen},
		{"machine api.example.com\n  login bob\n  password %s", "plumtreeriver"},
		{"Log in to Grafana with admin / %s.", "Tr0ub4dor-93x"},
		{"The staging password was changed from %s to a new one.", chosen},
		{"We rotated the database password from the default to %s.", chosen},
		{"Always log in as qa@shop.test with %s on staging.", "Wint3r2027!"},
		{"log in with qa@shop.test and %s", chosen},
		{"db.internal:5432:app:svc:%s", chosen},
		{"- name: DB_PASSWORD\n  value: \"%s\"", chosen},
		{`{"name": "API_TOKEN", "value": "%s"}`, random(32)},
		{`<add key="ApiKey" value="%s" />`, random(32)},
		{`<property name="password" value="%s"/>`, chosen},
		{"define('DB_PASSWORD', '%s');", chosen},
		{`os.environ.setdefault("SECRET_KEY", "%s")`, random(40)},
		{`conn.setPassword("%s")`, chosen},
		{"ENV API_KEY %s", random(32)},
		{`setx OPENAI_KEY "%s"`, hex(32)},
		{"aws configure set aws_secret_access_key %s", random(40)},
		{"gh secret set DEPLOY_TOKEN --body %s", random(30)},
		{"git clone https://%s@github.com/acme/app.git", hex(40)},
		{"SENTRY_DSN=https://%s@o1.ingest.sentry.io/42", hex(32)},
		{"app:%s@tcp(db:3306)/app", chosen},
		{"sqlplus scott/%s@orcl", chosen},
		{"jdbc:oracle:thin:scott/%s@db:1521:orcl", chosen},
		{"login with admin / %s", chosen},
		{"credentials: admin:%s", chosen},
		{"creds are admin/%s", chosen},
		{"Passwort: %s", chosen},
		{"la contraseña es %s", chosen},
		{"mot de passe : %s", chosen},
		{"密码是 %s", chosen},
		{"数据库密码：%s", chosen},
		{"パスワードは%sです", chosen},
		{"пароль: %s", chosen},
		{"kata sandinya %s", chosen},
		{"senha=%s", chosen},
		{"비밀번호는 %s 입니다", chosen},
		{"密钥是%s", hex(32)},
		{"password:\n  %s", chosen},
		{"api_key: >-\n  %s", random(32)},
		{"Here is the API key:\n\n%s", random(32)},
		{"use %s as the password", chosen},
		{"%s is the API key", random(32)},
		{"DB_PASSWORD_PROD=%s", chosen},
		{"API_KEY_2=%s", random(32)},
		{"STRIPE_SECRET_LIVE=%s", random(30)},
		{"PASSWORD2=%s", chosen},
		{"GITHUB_TOKEN_CI=%s", hex(40)},
		{`apiKeyProd: "%s"`, random(32)},
		{"API_KEYS=%s", random(32)},
		{"DB_PASSWORD ?= %s", chosen},
		{`const apiKey: string = "%s"`, random(32)},
		{`password: str = "%s"`, chosen},
		{"DB_PASSWORD=${DB_PASSWORD:-%s}", chosen},
		{"ConvertTo-SecureString '%s' -AsPlainText", chosen},
		{"mysql -u root -p%s app", chosen},
		{"mysqldump -uroot -p%s", chosen},
		{"passwd = '''%s'''", chosen},
		{`<entry name="db.password">%s</entry>`, chosen},
		{"variable \"db_password\" {\n  type = string\n  default = \"%s\"\n}", chosen},
		{`process.env.API_KEY ?? "%s"`, random(18)},
		{"kind: Secret\nstringData:\n  dsn: %s\n  host: db", chosen},
		{"data:\n  user: %s\nkind: Secret\n", base64.StdEncoding.EncodeToString([]byte("operator"))},
		{"the password is %s for now", "amber-otter-lamp"},
		{"sign in as bob / %s", chosen},
		{"That password did not work, so try %s next", "Wint3r!Moon"},
		{`imap.login("bob@x.test", "%s")`, random(16)},
		{`getConnection(url, "app", "%s");`, chosen},
		{`SESSION_SECRET="%s"`, "seven tall green lamps"},
		{"amqp://bob:%s@mq.x.test/jobs", "w1nt@r/Moon59"},
		{"https://rpc.x.test/v2/%s", random(32)},
		{"https://chat.x.test/hooks/%s", random(26)},
		{"vault login %s", random(24)},
		{"acme_key: %s", hex(32)},
		{"my Acme key is %s", "3053cb82-eea4-6aeb-abba-998537a79d8e"},
		{"_shop_session=%s", hex(32)},
		{"I replaced the API key, so now use %s", hex(32)},
		{"The token had lapsed. Here is another: %s", random(24)},
		{"try %s instead", "acme_" + hex(48)},
		{"try %s instead", "acme_live_" + random(20)},
		{"try %s instead", "acme-" + strings.ToLower(random(40))},
		{"try %s instead", "ac01." + random(24) + "." + random(64)},
		{`Client("%s")`, random(48)},
		{"\u001b[1;32m%s\u001b[0m", "AKIA" + strings.ToUpper(random(16))},
		{"sqlcmd -S db -U sa -P %s", chosen},
		{"az login --service-principal -u app -p %s", "abc8Q~" + random(34)},
		{"the client one is %s", "abc8Q~" + random(34)},
		{"openssl pkcs12 -passin pass:%s", chosen},
		{"keytool -storepass %s", chosen},
		{"htpasswd -b .htpasswd bob %s", chosen},
		{`echo "%s" | docker login -u bob --password-stdin`, chosen},
		{"echo root:%s | chpasswd", chosen},
		{"curl -ubob:%s https://x.test", chosen},
		{"curl https://x.test \\\n  -u bob:%s", chosen},
		{"curl -u %s: https://x.test", random(32)},
		{`requests.get(u, auth=("bob", "%s"))`, chosen},
		{"otpauth://totp/acme?secret=%s", random(32)},
		{"https://b.s3.amazonaws.com/o?X-Amz-Signature=%s", hex(64)},
		{"https://f.azurewebsites.net/api/x?code=%s", random(54) + "=="},
		{"https://api.x.test/v1?key=%s", hex(32)},
		{"client-key-data: %s", base64.StdEncoding.EncodeToString([]byte("-----BEGIN RSA " + "PRIVATE KEY-----\n" + random(200)))},
		{"PrivateKey = %s", random(43) + "="},
		{"PresharedKey = %s", random(43) + "="},
		{`psk="%s"`, chosen},
		{`MNEMONIC="%s"`, "apple river stone cloud tiger lemon paper glass night ocean mouse chair"},
		{"PRIVATE_KEY=0x%s", hex(64)},
		{"X-Auth-Key: %s", hex(37)},
		{"DD-API-KEY: %s", hex(32)},
		{"HEROKU_API_KEY=%s", "4f72bf3a-f0be-de9e-4ec6-9595a86411d5"},
		{"my token is %s", "3053cb82-eea4-6aeb-abba-998537a79d8e"},
		{"the Datadog key is %s", hex(32)},
		{"DB_PASSWORD=%s", "p@ss;w0rd<x>9"},
		{`password: "%s"`, "correct horse battery staple"},
		{"DB_PASSWORD=%s", "$ecr3tPa55"},
		{"DB_PASSWORD=%s", "(Wq8!zz19"},
		{"SMTP_PASS=%s", "abcd efgh ijkl mnop"},
		{"DB_PASSWORD=%s", "my.dog.rex"},
		{"DB_PASSWORD=%s", "Summer(2024)!"},
		{"PASSCODE=%s", "839201"},
		{"CREATE USER app WITH PASSWORD '%s'", "plumtree"},
		{`ALTER USER app identified by "%s"`, chosen},
		{"export API_KEY=\u001b[32m%s", random(32)},
		{"API_KEY\u00a0=\u00a0%s", random(32)},
		{"password → %s", chosen},
		{"the password - %s", chosen},
		{"Password (staging): %s", chosen},
		{"the password's %s", chosen},
		{"| user | password |\n|---|---|\n| admin | %s |", chosen},
		{"redis://:%s@cache:6379", chosen},
		{"AUTH %s", random(32)},
		{"rabbitmqctl add_user bob %s", chosen},
		{"bob:%s", "$2b$12$" + random(53)},
		{"ldapsearch -D cn=admin -w %s", chosen},
		{"sessionid=%s", hex(32)},
		{`"d": "%s", "kty": "RSA"`, random(120)},
		{"Private-Lines: 1\n%s", random(64)},
		{"user: bob\npass: %s", chosen},
		{"-Dsonar.login=%s", hex(40)},
		{"JWT_SECRET: %s", "supersecretvalue"},
		{"PIN: %s", "482913"},
		{`the passphrase for the deploy key is "%s"`, "blue horse seven"},
		{"the new password will be %s", chosen},
		{"bindpw %s", chosen},
		{"I changed the password from old to %s", chosen},
		{"smbclient -U bob%%%s //host/share", chosen},
		{"webhook signing secret (%s)", random(32)},
		{"AKIA" + strings.ToUpper(random(16)) + ",%s", random(40)},
		{"https://acme.webhook.office.com/webhookb2/a@b/IncomingWebhook/%s", hex(32)},
	}
}

func TestSecretsAsPeopleWriteThem(t *testing.T) {
	for _, form := range forms() {
		secret := form[1]
		masked := secrets.Mask(fmt.Sprintf(form[0], secret))
		assert.NotContains(t, masked, secret[:5], form[0])
		assert.NotContains(t, masked, secret[len(secret)-4:], form[0])
		assert.Contains(t, masked, form[0][strings.Index(form[0], "%s")+2:], "what follows the secret stays")
	}
}

func TestTextThatOnlyLooksLikeThoseFormsStays(t *testing.T) {
	for _, text := range []string{
		"The password reset flow lives in auth/reset2.go.",
		"PASSWORD_MIN_LENGTH=12 TOKEN_TTL_SECONDS=360000 API_KEY_HEADER=X-Api-Key2 SECRET_NAME=prod-db-2024",
		"TOKEN_URL=https://auth.x.test/oauth2/token PASSWORD_FILE=/run/secrets/db1 AWS_SECRET_ARN=arn:aws:secretsmanager:eu-west-1:1234",
		"KMS_KEY_ID=123e4567-e89b-12d3-a456-426614174000",
		"The password is stored in vault2.",
		"The token is in commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
		"we rotate the password 2026-03-01",
		"The password changed in v2.3.1-rc1",
		"The primary key is 123e4567-e89b-12d3-a456-426614174000",
		"cp /etc/passwd /backup/passwd2",
		"ssh://git@host/repo https://bob@bitbucket.org/a/b.git",
		`import x from "@scope/pkg@1.2.3"; actions/checkout@v4 docker.io/library/redis@sha256:abc`,
		`t("password", "Password") and get("token", "default")`,
		"password: z.string().min(8)",
		"The secret is base64-encoded",
		"ADMIN_PASSWORD_HASHER=argon2id",
		"secretName: db-creds-v2",
		"The API key is rate-limited to 100/min",
		"token=cl100k_base",
		"The wifi password is on the fridge.",
		"密码是必填项，密码长度8位",
		"PWD=/home/x OLDPWD=/tmp",
		"credentials: include",
		`credentials: "same-origin"`,
		"user:group@host 12:30@office",
		"The key is 9fceb02d0ae598e95dc970b74767f19372d61af8",
		"Use argon2id as the password hash",
		"Use SHA-256 as the password digest",
		"<protocol>://[<user>[:<password>]@]<hostname>",
		"mysql://user:password@tcp(db)/app",
		"API_KEY=\nDEBUG2\n",
	} {
		assert.Equal(t, text, secrets.Mask(text))
	}
}

func TestGeneratedTextThatIsNoSecretStays(t *testing.T) {
	source := rand.New(rand.NewPCG(4, 4))
	random := func(n int) string { return secretstest.Random(source, secretstest.Alphanumeric, n) }
	hex := func(n int) string { return secretstest.Random(source, "0123456789abcdef", n) }
	for range 50 {
		for _, text := range []string{
			"The token bug came in with " + hex(40),
			"The API key check runs in image api-" + hex(40),
			"The API key check failed for request " + hex(32) + " on branch fix_" + hex(40),
			"The access token of user " + random(28) + " has lapsed",
			"git config user.signingkey " + strings.ToUpper(hex(40)),
			"cache_key: " + hex(64) + " and the partition key is " + hex(32),
			`"sessionId": "3053cb82-eea4-6aeb-abba-998537a79d8e", order_key: 3053cb82-eea4-6aeb-abba-998537a79d8e`,
			"sub_" + random(24) + " msg_" + hex(48) + " item_" + hex(50) + " pk_live_" + random(40),
			"The client id is " + random(32) + ", and the digest sha384-" + random(64),
			"ssh-ed25519 AAAA" + random(64) + " bob@laptop",
			"-----BEGIN CERTIFICATE-----\n" + random(64) + "\n" + random(64) + "\n" + random(40) + "\n-----END CERTIFICATE-----",
			"The key is in uploads/" + random(40) + " or " + random(40) + ".json",
			"https://x.test/folders/" + random(40) + "?state=" + random(40),
			"The sheet is 1" + random(43),
			"kind: ConfigMap\ndata:\n  release: " + random(12),
			"TestInt32ToFloat32ScaleAdd_Empty passes; auth = AWSCognitoMCPProvider(x); func (pw *pooledWriter) Close()",
			"existingSecret: shop-db-v2 SECRET_KEY=change-me-later",
		} {
			assert.Equal(t, text, secrets.Mask(text))
		}
	}
}

// A rule must cope with a text that ends, or starts, anywhere.
func TestEveryPartOfAFormIsMaskedOnce(t *testing.T) {
	for _, form := range forms() {
		text := fmt.Sprintf(form[0], form[1])
		for cut := range text {
			assert.Empty(t, secrets.Find(secrets.Mask(text[:cut])))
			assert.Empty(t, secrets.Find(secrets.Mask(text[cut:])))
		}
	}
}
