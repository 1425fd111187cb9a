package servers

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sync/errgroup"

	"tilik/client"
	"tilik/internal/testenv"
	"tilik/memory"
)

// HindsightOptions sets up a Hindsight server.
type HindsightOptions struct {
	// Embedder is the model behind the server. Tests may leave it out, and get MiniLM.
	Embedder memory.Embedder
	Token    string
	// MockLLM turns on Hindsight's own stand-in for a language model: it extracts a fact from each sentence, and reflects.
	MockLLM bool
	// Processes is how many API processes share the database; 0 means one.
	Processes int
}

// HindsightServer is Hindsight 1.2.0 running on its own PostgreSQL.
type HindsightServer struct {
	// URL is that of the first API process.
	URL string
	API []*Process

	token    string
	database *postgres
	embedder *httptest.Server
}

// StartHindsight runs an empty server. That takes 10 to 20 s.
func StartHindsight(options HindsightOptions) (*HindsightServer, error) {
	path, err := program("hindsight", "hindsight-1.2.0", "hindsight-api")
	if err != nil {
		return nil, err
	}
	database, err := startPostgres()
	if err != nil {
		return nil, err
	}
	s := &HindsightServer{token: options.Token, database: database, embedder: ServeEmbedder(options.Embedder)}
	env := environment(database.dir, "HF_HUB_OFFLINE=1", "HF_HUB_DISABLE_TELEMETRY=1", "ORT_DISABLE_TELEMETRY=1")
	for name, value := range s.settings(options) {
		env = append(env, "HINDSIGHT_API_"+name+"="+value)
	}
	// The processes take turns at migrating the database, so they may start together.
	var starts errgroup.Group
	for i := range cmp.Or(options.Processes, 1) {
		api := &Process{log: filepath.Join(database.dir, fmt.Sprintf("api%d.log", i))}
		api.ready = api.healthy
		api.command = func(port string) *exec.Cmd {
			cmd := exec.Command(path)
			cmd.Dir, cmd.Env = database.dir, append([]string{"HINDSIGHT_API_PORT=" + port, "HINDSIGHT_API_WORKER_ID=api" + port}, env...)
			return cmd
		}
		s.API = append(s.API, api)
		starts.Go(api.launch)
	}
	if err := starts.Wait(); err != nil {
		s.Stop()
		return nil, err
	}
	s.URL = s.API[0].URL
	return s, nil
}

func (s *HindsightServer) settings(options HindsightOptions) map[string]string {
	settings := map[string]string{
		"HOST": "127.0.0.1", "MCP_ENABLED": "false", "LLM_PROVIDER": "none", "RERANKER_PROVIDER": "rrf", "LOG_LEVEL": "warning",
		"DATABASE_URL":        "postgresql://tilik@127.0.0.1:" + s.database.port + "/postgres",
		"EMBEDDINGS_PROVIDER": "openai", "EMBEDDINGS_OPENAI_MODEL": "test", "EMBEDDINGS_OPENAI_API_KEY": "unused",
		"EMBEDDINGS_OPENAI_BASE_URL": s.embedder.URL + "/v1",
	}
	if options.MockLLM {
		settings["LLM_PROVIDER"] = "mock"
	}
	if options.Token != "" {
		settings["TENANT_API_KEY"] = options.Token
		settings["TENANT_EXTENSION"] = "hindsight_api.extensions.builtin.tenant:ApiKeyTenantExtension"
	}
	return settings
}

// Stop ends the server and deletes its data.
func (s *HindsightServer) Stop() {
	for _, api := range s.API {
		if api.running != nil {
			api.Kill()
		}
	}
	s.database.stop()
	s.embedder.Close()
}

// Hindsight starts an empty server that lasts as long as the test.
// Starting is slow, so let subtests share one, and Empty it between them.
func Hindsight(t testing.TB, options HindsightOptions) *HindsightServer {
	t.Helper()
	if options.Embedder == nil {
		options.Embedder = testenv.Model(t)
	}
	s, err := StartHindsight(options)
	check(t, err)
	t.Cleanup(s.Stop)
	return s
}

// Empty deletes every bank.
func (s *HindsightServer) Empty(t testing.TB) {
	t.Helper()
	api, err := client.New(client.Service{Name: "Hindsight"}, client.Options{URL: s.URL, Token: s.token, Timeout: startLimit})
	check(t, err)
	defer api.Close()
	var list struct {
		Banks []struct {
			ID string `json:"bank_id"`
		}
	}
	ctx := context.WithoutCancel(t.Context())
	check(t, api.Get(ctx, "/v1/default/banks?limit=1000", &list))
	for _, bank := range list.Banks {
		check(t, api.Do(ctx, http.MethodDelete, "/v1/default/banks/"+url.PathEscape(bank.ID), nil, nil))
	}
}

type postgres struct {
	Process
	dir string
}

func startPostgres() (*postgres, error) {
	path, err := program("hindsight", "postgres-18", "postgres")
	if err != nil {
		return nil, err
	}
	// Not under the caller's folder, which the database's user may be unable to enter.
	dir, err := os.MkdirTemp("/tmp", "tilik-hindsight-")
	if err != nil {
		return nil, err
	}
	tool := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(filepath.Dir(path), name), args...)
		cmd.Dir, cmd.Env = dir, environment(dir)
		return unprivileged(cmd)
	}
	p := &postgres{dir: dir}
	p.log = filepath.Join(dir, "postgres.log")
	p.ready = func() bool { return tool("pg_isready", "-h", "127.0.0.1", "-p", p.port).Run() == nil }
	p.command = func(port string) *exec.Cmd {
		return tool("postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-c", "max_connections=300")
	}
	output, err := tool("initdb", "-D", "data", "-U", "tilik", "-A", "trust", "-E", "UTF8", "--no-sync").CombinedOutput()
	if err != nil {
		err = fmt.Errorf("initdb: %w\n%s", err, output)
	} else {
		err = p.launch()
	}
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	return p, nil
}

func (p *postgres) stop() {
	p.signal(os.Interrupt)
	os.RemoveAll(p.dir)
}
