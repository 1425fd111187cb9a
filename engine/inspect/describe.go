package inspect

import (
	"fmt"
	"strings"

	"tilik/memory"
)

// Describe writes all that an edit can change as lines of text, so that two versions can be diffed.
func Describe(m *memory.Memory) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\ntags: %s\ntype: %s\nnamespace: %s\nimportance: %.2g\n",
		strings.TrimRight(m.Content, "\n"), strings.Join(m.Tags, ", "), m.Type, m.Namespace, m.Importance)
	if m.Metadata != "" {
		fmt.Fprintf(&text, "metadata: %s\n", m.Metadata)
	}
	if m.Pinned {
		text.WriteString("pinned\n")
	}
	if m.Forgotten {
		text.WriteString("in the trash\n")
	}
	return text.String()
}
