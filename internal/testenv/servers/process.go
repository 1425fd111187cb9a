// Package servers runs real uteke and Hindsight servers on free loopback ports, for tests and benchmarks.
// `.ci/install` puts the programs in place.
package servers

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"tilik/internal/testenv"
)

// ErrNotInstalled is matched by the error of a server whose program is missing.
var ErrNotInstalled = errors.New("not installed")

// startLimit is generous, since Hindsight starts slowly on a busy machine.
const startLimit = 5 * time.Minute

// program finds a program that .ci/install has put in a folder of its cache.
func program(part, folder, name string) (string, error) {
	cache := os.Getenv("TILIK_CI_CACHE")
	if cache == "" {
		cache = defaultCache
	}
	path, err := filepath.EvalSymlinks(filepath.Join(cache, folder, "bin", name))
	if err != nil {
		return "", fmt.Errorf("%s is %w in %s; run `.ci/install %s`", name, ErrNotInstalled, cache, part)
	}
	return path, nil
}

// defaultCache is read at start-up, before a test can move HOME.
var defaultCache = filepath.Join(os.Getenv("HOME"), ".cache", "tilik-ci")

// check skips a test whose server is not installed, and fails one whose server did not start.
func check(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, ErrNotInstalled) {
		testenv.Missing(t, "%v", err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// Process is a server program that can be stopped and started again on the same port.
type Process struct {
	// URL is where it listens.
	URL string

	port    string
	log     string
	command func(port string) *exec.Cmd
	ready   func() bool
	running *exec.Cmd
	exited  chan struct{}
}

// launch starts the process on a port of its own.
func (p *Process) launch() (err error) {
	if p.port, err = reservePort(); err != nil {
		return err
	}
	p.URL = "http://127.0.0.1:" + p.port
	return p.Start()
}

// Start runs a stopped process again, and waits until it serves.
func (p *Process) Start() error {
	log, err := os.OpenFile(p.log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd, exited := p.command(p.port), make(chan struct{})
	cmd.Stdout, cmd.Stderr = log, log
	endWithParent(cmd)
	started := make(chan error)
	go func() {
		// Linux takes the end of the thread that started a process for the end of its parent.
		runtime.LockOSThread()
		defer close(exited)
		started <- cmd.Start()
		_ = cmd.Wait()
	}()
	if err := <-started; err != nil {
		return err
	}
	p.running, p.exited = cmd, exited
	for deadline := time.After(startLimit); !p.ready(); {
		select {
		case <-time.After(25 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		p.Kill()
		output, _ := os.ReadFile(p.log)
		return fmt.Errorf("%s did not start:\n%s", filepath.Base(cmd.Path), output[max(0, len(output)-3000):])
	}
	return nil
}

// Kill ends the process as a crash would.
func (p *Process) Kill() { p.signal(syscall.SIGKILL) }

func (p *Process) signal(signal os.Signal) {
	_ = p.running.Process.Signal(signal)
	select {
	case <-p.exited:
	case <-time.After(30 * time.Second):
		_ = p.running.Process.Kill()
		<-p.exited
	}
}

func (p *Process) healthy() bool {
	probe := http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := probe.Get(p.URL + "/health")
	if err != nil {
		return false
	}
	response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// environment keeps the caller's own settings, tokens and proxies away from a test server.
func environment(home string, settings ...string) []string {
	return append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}, settings...)
}
