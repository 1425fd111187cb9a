package servers

import (
	"os"
	"os/exec"
	"syscall"
)

// nobody is the user that PostgreSQL runs as under root, which it refuses.
const nobody = 65534

// endWithParent keeps a server from outliving a test that panics or times out.
func endWithParent(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// unprivileged gives a command, and its working folder, to a user other than root.
func unprivileged(cmd *exec.Cmd) *exec.Cmd {
	if os.Geteuid() == 0 {
		cmd.Err = os.Chown(cmd.Dir, nobody, nobody)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}
