package likeness

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func eachPair(lines string, check func(a, b string)) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		a, b, _ := strings.Cut(strings.TrimSpace(line), " | ")
		check(a, b)
	}
}

func TestASmallEditIsNeverFoldedUnseen(t *testing.T) {
	eachPair(`
		Always squash commits before merging. | Stop squashing commits before merging.
		We use Redis for session storage. | We stopped using Redis for session storage.
		We use Jest for unit tests. | We dropped Jest for unit tests.
		The API is hosted on Heroku. | The API moved from Heroku to Fly.io.
		Users are opted in to telemetry by default. | Users are opted out of telemetry by default.
		Admins can export reports. | Only admins can export reports.
		You may force-push to feature branches. | You must force-push to feature branches.
		Always use == to compare ids. | Always use === to compare ids.
		Never log email addresses. | Never log email addresses or phone numbers.
		Run the tests before committing. | Run the tests and the linter before committing.
		Deploys go through the release pipeline. | Deploys go through the release pipeline, except hotfixes.
		Run the migrations before deploying the API. | Run the migrations before deploying the API, and take a database snapshot first.
		Data is synced from Postgres to BigQuery every night. | Data is synced to Postgres from BigQuery every night.
		The clock offset is -5 hours. | The clock offset is +5 hours.
		The plan costs $20 a month. | The plan costs €20 a month.
		The library needs node >= 18. | The library needs node <= 18.
		Scale up the workers before the import. | Scale down the workers before the import.
		Run migrations before deploying the API. | Deploy the API before running migrations.
		Never use var in this repo. | Never use any in this repo.
		All endpoints require a token. | Some endpoints require a token.
		The payment service calls the ledger service. | The ledger service calls the notification service.
	`, func(a, b string) {
		for _, cosine := range []float64{NoCosine, 0.97} {
			v := guess(a, b, cosine)
			assert.True(t, v.Kind != Same || v.Doubtful || v.Adds[1], "%s\n%s", a, b)
		}
	})
}

func TestFactsThatCanBothHoldAreNoSureConflict(t *testing.T) {
	eachPair(`
		Sessions expire after 30 minutes. | Admin sessions expire after 10 minutes.
		Logs are kept for 30 days. | Audit logs are kept for 365 days.
		Never use git push --force. | Never use git push --no-verify.
		Never use port 5000 for dev servers. | Never use port 7000 for dev servers.
		Deploys are frozen on Fridays. | Deploys are frozen on Mondays too.
		The API listens on port 8080 and metrics are on port 9090. | The API listens on port 8081.
		The firewall allows port 80. | The firewall allows port 443.
		Node 20 is supported. | Node 22 is supported.
		On 2026-03-01 the checkout was down for an hour. | On 2026-05-09 the checkout was down for an hour.
		Version 2.3.1 of libxml has a memory leak. | Version 2.4.0 of libxml has a memory leak.
		The cache is enabled. | The cache is disabled in tests.
		Never retry on HTTP 400. | Always retry on HTTP 503.
		Retry on HTTP 429 with exponential backoff. | Retry on HTTP 503 with exponential backoff.
		The sync hung on a slow peer. The request timeout is now 30 seconds. | The sync hung on a slow peer. The export request timeout is now 300 seconds.
		Set STRIPE_WEBHOOK_URL in .env before starting the server. | Set DATABASE_URL in .env before starting the server.
		Run `+"`make migrate`"+` after pulling main. | Run `+"`make generate`"+` after pulling main.
		The app supports uploads in PNG format. | The app supports uploads in JPEG format.
		The flag new_checkout is enabled for Germany. | The flag new_checkout is enabled for France.
	`, func(a, b string) {
		assert.Equal(t, Distinct, compare(a, b, NoCosine).Kind, "%s\n%s", a, b)
	})
}

func TestAReversalIsAConflict(t *testing.T) {
	eachPair(`
		Always squash commits before merging. | Stop squashing commits before merging.
		We use Redis for session storage. | We stopped using Redis for session storage.
		We use Jest for unit tests. | We dropped Jest for unit tests.
		The API is hosted on Heroku. | The API moved from Heroku to Fly.io.
		Always use npm to install dependencies. | Use pnpm instead of npm.
	`, func(a, b string) {
		assert.Equal(t, Conflict, guess(a, b, NoCosine).Kind, "%s\n%s", a, b)
	})
}
