package servers

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"tilik/internal/testenv"
	"tilik/local/minilm"
	"tilik/memory"
)

// UtekeOptions sets up a uteke server.
type UtekeOptions struct {
	// Embedder is the model behind the server. Tests may leave it out, and get MiniLM.
	Embedder      memory.Embedder
	Token         string
	ReadOnlyToken string
	// Config is the text of the server's uteke.toml.
	Config string
}

// UtekeServer is a running uteke-serve 0.22.1.
type UtekeServer struct {
	Process
	embedder *httptest.Server
}

// StartUteke runs a server on the data in dir, which may be empty.
func StartUteke(dir string, options UtekeOptions) (*UtekeServer, error) {
	path, err := program("uteke", "uteke-0.22.1", "uteke-serve")
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "uteke.toml"), []byte(options.Config), 0o600); err != nil {
		return nil, err
	}
	s := &UtekeServer{embedder: ServeEmbedder(options.Embedder)}
	env := environment(dir, "UTEKE_HOME="+dir, "UTEKE_NO_UPDATE_CHECK=1",
		"UTEKE_EMBEDDING_BACKEND=openai", "UTEKE_EMBEDDING_MODEL=test", "UTEKE_EMBEDDING_API_KEY=unused",
		"UTEKE_EMBEDDING_BASE_URL="+s.embedder.URL+"/v1", fmt.Sprint("UTEKE_EMBEDDING_DIMS=", minilm.Dimensions))
	if options.Token != "" {
		env = append(env, "UTEKE_AUTH_TOKEN="+options.Token)
	}
	if options.ReadOnlyToken != "" {
		env = append(env, "UTEKE_READ_ONLY_TOKEN="+options.ReadOnlyToken)
	}
	s.log, s.ready = filepath.Join(dir, "server.log"), s.healthy
	s.command = func(port string) *exec.Cmd {
		cmd := exec.Command(path, "--host", "127.0.0.1", "--port", port)
		cmd.Dir, cmd.Env = dir, env
		return cmd
	}
	if err := s.launch(); err != nil {
		s.embedder.Close()
		return nil, err
	}
	return s, nil
}

// Stop ends the server and its embedder for good.
func (s *UtekeServer) Stop() {
	s.signal(syscall.SIGTERM)
	s.embedder.Close()
}

// Uteke starts an empty server that lasts as long as the test. That takes about 0.1 s.
func Uteke(t testing.TB, options UtekeOptions) *UtekeServer {
	t.Helper()
	if options.Embedder == nil {
		options.Embedder = testenv.Model(t)
	}
	s, err := StartUteke(t.TempDir(), options)
	check(t, err)
	t.Cleanup(func() { s.Kill(); s.embedder.Close() })
	return s
}
