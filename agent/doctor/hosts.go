package doctor

import (
	"os/exec"

	"tilik/agent/connect"
	"tilik/config"
)

func (c *checkup) hosts(home string) {
	before := len(c.checks)
	for _, host := range connect.Hosts(home) {
		if host.Present() {
			c.host(host)
		}
	}
	if len(c.checks) == before {
		c.add("agents", Warn, "none of pi, omp, Claude Code and Codex was found", "Install one, then run `tilik connect`.")
	}
}

// host asks what connect would do now: for a host that is wired properly, nothing.
func (c *checkup) host(host connect.Host) {
	again := "Run `tilik connect " + host.Name + "`."
	target := host.Installed()
	plan, err := host.Connect(target)
	if target.Binary == "" {
		plan, err = host.Disconnect()
	}
	_, missing := exec.LookPath(target.Binary)
	switch {
	case err != nil:
		c.add(host.Name, Fail, err.Error(), "Mend that file. "+again)
	case target.Binary == "" && len(plan.Edits) == 0:
		c.add(host.Name, Warn, "installed, but not connected", again)
	case target.Binary != "" && missing != nil:
		c.add(host.Name, Fail, "it runs "+target.Binary+", which is gone", again)
	case len(plan.Edits) > 0:
		c.add(host.Name, Fail, "its wiring is incomplete or out of date", again)
	case len(plan.Obstacles) > 0:
		for _, obstacle := range plan.Obstacles {
			c.add(host.Name, Fail, "connected, but held back", obstacle)
		}
	case target.Home != "" && target.Home != config.FindPaths().Data:
		c.add(host.Name, Warn, "connected to the tilik in "+target.Home+", not to this one", "Set TILIK_HOME to that folder to check it. Or, to move it here: "+again)
	default:
		c.add(host.Name, OK, "connected to "+target.Binary, "")
	}
}
