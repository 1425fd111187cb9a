package keymap

import (
	"fmt"
	"strings"
)

const referenceHead = `# Keys

<!-- Generated from package keymap: go test ./keymap -update -->

In the app, ~?~ lists the keys that work where you are, typing narrows the list, and Enter runs the one under the cursor.
A key that cannot work says why. Letters typed into a box are never shortcuts.

To rebind, name the action in ~config.toml~. An empty list unbinds it. tilik refuses to start with
an unknown name, an unknown key, or a key that would mean two things on one screen.

~~~toml
[keys]
undo = ["u", "ctrl+y"]
forget = ["D", "delete"]
~~~
`

// Reference writes the table as the page docs/keys.md.
func Reference() string {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(referenceHead, "~", "`"))
	for _, g := range groups {
		fmt.Fprintf(&page, "\n## %s\n\n| Keys | Action | Name |\n|---|---|---|\n", g.Title)
		for _, b := range g.Bindings {
			fmt.Fprintf(&page, "| `%s` | %s | `%s` |\n", strings.Join(b.keys, "` `"), b.About, b.Name)
		}
	}
	return page.String()
}
