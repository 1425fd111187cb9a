//go:build unix

package e2e_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/internal/testenv/sandbox"
)

const earlier = "Refund calls get 20 s, not the usual 5."

// A limit on the size of files stands in for a full disk, which only root could make.
func TestFullDisk(t *testing.T) {
	for _, blocks := range []int{0, 100, 900, 2500} {
		u := newUser(t)
		u.run("save", earlier)
		file := u.exportOf(2000)

		cmd := u.tilik("import", file)
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, blocks), "sh"}, cmd.Args...)
		_, err := sandbox.Output(cmd, "")
		require.Error(t, err, "%d blocks", blocks)
		assert.Regexp(t, `disk is (not )?full`, err.Error())
		assert.Equal(t, 1, u.copies()[earlier])
		u.checkFiles()

		u.run("import", file)
		assert.Len(t, u.list(), 2001)
	}
}

func TestReadOnlyFolder(t *testing.T) {
	u := newUser(t)
	u.run("save", earlier)
	before := readFile(t, u.storePath())
	setModes(t, u.Data(), 0o555, 0o444)
	t.Cleanup(func() { setModes(t, u.Data(), 0o700, 0o600) })

	for _, home := range []sandbox.Home{u.Home, u.With("TILIK_HOME=" + filepath.Join(u.Data(), "new"))} {
		cmd := home.Command("tilik-agent", "save", "This cannot be kept.")
		if os.Geteuid() == 0 { // root may write anywhere
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		_, err := sandbox.Output(cmd, "")
		assert.ErrorContains(t, err, u.Data())
		assert.ErrorContains(t, err, "permission")
	}
	assert.Equal(t, before, readFile(t, u.storePath()))
}

func setModes(t *testing.T, dir string, folders, files fs.FileMode) {
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.Chmod(path, folders)
		}
		return os.Chmod(path, files)
	}))
}

func TestUnusableDatabases(t *testing.T) {
	const userVersionAt, pageBytes = 60, 4096
	for name, fault := range map[string]struct {
		spoil   func([]byte) []byte
		message string
	}{
		"overwritten": {func([]byte) []byte { return bytes.Repeat([]byte("not a database\n"), 500) }, "is corrupt"},
		"cut short":   {func(file []byte) []byte { return file[:len(file)/2] }, "is corrupt"},
		"bad pages": {func(file []byte) []byte {
			return append(file[:pageBytes], bytes.Repeat([]byte{0xAA}, len(file)-pageBytes)...)
		}, "is corrupt"},
		"newer": {func(file []byte) []byte {
			binary.BigEndian.PutUint32(file[userVersionAt:], 99)
			return file
		}, "upgrade tilik"},
	} {
		for _, file := range []string{"memories.db", "memories.journal.db"} {
			t.Run(name+" "+file, func(t *testing.T) {
				u := newUser(t)
				u.run("save", earlier)
				path := filepath.Join(u.Data(), file)
				spoiled := fault.spoil(readFile(t, path))
				require.NoError(t, os.WriteFile(path, spoiled, 0o600))

				for _, args := range [][]string{{"save", "This cannot be kept."}, {"import", u.exportOf(3)}, {"undo"}} {
					err := u.try(args...)
					assert.ErrorContains(t, err, fault.message)
					assert.ErrorContains(t, err, path)
				}
				assert.True(t, bytes.Equal(spoiled, readFile(t, path)), "the file is as it was")
			})
		}
	}
}

func readFile(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}
