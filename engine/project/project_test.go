package project_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/project"
	"tilik/internal/testenv"
)

type machine struct {
	*testing.T
	root     string
	registry project.Registry
}

func newMachine(t *testing.T) *machine {
	if _, err := exec.LookPath("git"); err != nil {
		testenv.Missing(t, "git is not installed")
	}
	root := t.TempDir()
	return &machine{T: t, root: root, registry: project.Registry{Path: filepath.Join(root, "data", "projects.json"), Store: "one"}}
}

func (m *machine) dir(path string) string {
	dir := filepath.Join(m.root, path)
	require.NoError(m, os.MkdirAll(dir, 0o755))
	return dir
}

func (m *machine) git(path string, args ...string) {
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.test"}, args...)...)
	cmd.Dir = m.dir(path)
	out, err := cmd.CombinedOutput()
	require.NoError(m, err, string(out))
}

func (m *machine) repository(path, remote string) {
	m.git(path, "init")
	m.git(path, "commit", "--allow-empty", "-m", "start")
	if remote != "" {
		m.git(path, "remote", "add", "origin", remote)
	}
}

func (m *machine) claim(path string) string {
	p, err := m.registry.Claim(m.Context(), m.dir(path))
	require.NoError(m, err)
	return p.Name
}

func (m *machine) declare(path, text string) {
	require.NoError(m, os.WriteFile(filepath.Join(m.dir(path), ".tilik.toml"), []byte(text), 0o644))
}

func TestWorktreesAndClonesAreOneProject(t *testing.T) {
	m := newMachine(t)
	m.repository("a/shop", "")
	m.git("a/shop", "worktree", "add", m.dir("elsewhere/feature"))
	m.git("b", "clone", m.dir("a/shop"))
	m.git("c", "clone", m.dir("b/shop"))
	for _, path := range []string{"c/shop", "a/shop/deep/inside", "elsewhere/feature/sub", "b/shop"} {
		assert.Equal(t, "shop", m.claim(path), path)
	}
}

func TestRemotesIdentifyARepository(t *testing.T) {
	m := newMachine(t)
	m.repository("a/api", "git@git.example.test:acme/api.git")
	m.repository("b/api", "https://user:hunter2@git.example.test/Acme/api")
	m.repository("c/API", "https://git.example.test/rival/api.git")
	assert.Equal(t, []string{"api", "api", "API@rival"}, []string{m.claim("a/api"), m.claim("b/api"), m.claim("c/API")})

	record, err := os.ReadFile(m.registry.Path)
	require.NoError(t, err)
	assert.NotContains(t, string(record), "hunter2")
}

func TestARepositoryKeepsItsNameAsItChanges(t *testing.T) {
	m := newMachine(t)
	m.repository("old/app", "")
	require.Equal(t, "app", m.claim("old/app"))
	require.NoError(t, os.Rename(m.dir("old/app"), filepath.Join(m.dir("new"), "app")))
	assert.Equal(t, "app", m.claim("new/app"), "moved")
	m.git("new/app", "remote", "add", "origin", "https://git.example.test/acme/app")
	assert.Equal(t, "app", m.claim("new/app"), "pushed")
}

func TestAClaimedNameIsQualifiedUntilJoined(t *testing.T) {
	m := newMachine(t)
	m.repository("work/shop", "")
	m.repository("downloads/tool", "")
	m.declare("downloads/tool", "\uFEFFproject = \"shop\"\r\nurl = \"http://elsewhere.test\"\r\n")
	require.Equal(t, "shop", m.claim("work/shop"))
	require.Equal(t, "shop@downloads", m.claim("downloads/tool"))

	require.NoError(t, m.registry.Rename(t.Context(), "shop@downloads", "shop", 7))
	assert.Equal(t, "shop", m.claim("downloads/tool"))

	other := *m
	other.registry.Store = "two"
	assert.Equal(t, "shop@downloads", other.claim("downloads/tool"), "a rename holds for one store")

	require.NoError(t, m.registry.Unrename(t.Context(), 7))
	assert.Equal(t, "shop@downloads", m.claim("downloads/tool"))
}

func TestAMonorepoFolderMayNameItsProject(t *testing.T) {
	m := newMachine(t)
	m.repository("mono", "")
	m.declare("mono/web", `project = "storefront"`)
	assert.Equal(t, "mono", m.claim("mono/api"))
	assert.Equal(t, "storefront", m.claim("mono/web/src"))
}

func TestLongNamesStayDistinctAndFitATag(t *testing.T) {
	m := newMachine(t)
	long := strings.Repeat("名", 30)
	a, b := m.claim(long+"a"), m.claim(long+"b")
	assert.NotEqual(t, a, b)
	assert.LessOrEqual(t, len("project:"+a), 50)
}

func TestFindLeavesNoTraceAndNoticesAFolderOfRepositories(t *testing.T) {
	m := newMachine(t)
	m.repository("code/a", "")
	m.repository("code/b", "")
	folder, err := m.registry.Find(m.dir("code"))
	require.NoError(t, err)
	inside, err := m.registry.Find(m.dir("code/a"))
	require.NoError(t, err)
	assert.True(t, folder.Unassigned())
	assert.False(t, inside.Unassigned())
	assert.NoFileExists(t, m.registry.Path)
}
