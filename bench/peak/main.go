//go:build dev && unix

// Command peak runs a command, and writes its peak memory in bytes to a file: peak FILE COMMAND...
// The benchmark cannot ask for itself, because on Linux a child's peak starts at its parent's size.
package main

import (
	"log"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
)

func main() {
	cmd := exec.Command(os.Args[2], os.Args[3:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	peak := int(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	if err := os.WriteFile(os.Args[1], []byte(strconv.Itoa(peak)), 0o600); err != nil {
		log.Fatal(err)
	}
}
