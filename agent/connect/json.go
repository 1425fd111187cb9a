package connect

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

const jsonSpace = " \t\r\n"

// jsonDocument edits JSON in place. A path is a list of keys; an array's keys are its positions.
type jsonDocument struct{ *document }

// member is a key and value of an object, or an element of an array.
type member struct {
	key   string
	start int
	value gjson.Result
}

func (m member) end() int { return m.value.Index + len(m.value.Raw) }

func parseJSON(doc *document) (jsonDocument, error) {
	if strings.Trim(doc.text, jsonSpace) == "" {
		doc.text = "{}\n"
	}
	var object map[string]json.RawMessage
	err := json.Unmarshal([]byte(doc.text), &object)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(doc.text[:max(0, syntax.Offset-1)], "\n")
		return jsonDocument{}, fmt.Errorf("line %d is not valid JSON (%w)", line, err)
	}
	if err != nil || object == nil {
		return jsonDocument{}, errors.New("it does not hold a JSON object")
	}
	return jsonDocument{doc}, nil
}

func members(container gjson.Result) []member {
	if !container.IsObject() && !container.IsArray() {
		return nil
	}
	var all []member
	container.ForEach(func(key, value gjson.Result) bool {
		m := member{key: key.Str, start: key.Index, value: value}
		if container.IsArray() {
			m.key, m.start = strconv.Itoa(len(all)), value.Index
		}
		all = append(all, m)
		return true
	})
	return all
}

// lastWithKey finds the member that the hosts' parsers would use when a key is repeated.
func lastWithKey(all []member, key string) int {
	for i, m := range slices.Backward(all) {
		if m.key == key {
			return i
		}
	}
	return -1
}

func (d jsonDocument) get(path ...string) gjson.Result {
	value := gjson.Parse(strings.TrimRight(d.text, jsonSpace))
	for _, key := range path {
		all := members(value)
		i := lastWithKey(all, key)
		if i < 0 {
			return gjson.Result{}
		}
		value = all[i].value
	}
	return value
}

// set gives a key a value, and creates the objects that lead to it.
func (d jsonDocument) set(value any, path ...string) error {
	if old := d.get(path...); old.Exists() {
		d.splice(old.Index, old.Index+len(old.Raw), d.render(value, d.indentAt(old.Index)))
		return nil
	}
	parentPath, key := path[:len(path)-1], path[len(path)-1]
	parent := d.get(parentPath...)
	switch {
	case parent.Type == gjson.Null:
		return d.set(map[string]any{key: value}, parentPath...)
	case !parent.IsObject():
		return fmt.Errorf("%q is not a JSON object", strings.Join(parentPath, "."))
	}
	d.insert(parent, encodeJSON(key, "", "")+": ", value)
	return nil
}

// push adds an element to the end of an array, and creates the array if need be.
func (d jsonDocument) push(value any, path ...string) error {
	array := d.get(path...)
	switch {
	case array.Type == gjson.Null:
		return d.set([]any{value}, path...)
	case !array.IsArray():
		return fmt.Errorf("%q is not a JSON array", strings.Join(path, "."))
	}
	d.insert(array, "", value)
	return nil
}

// insert adds a last member that is laid out like the one before it.
func (d jsonDocument) insert(container gjson.Result, label string, value any) {
	all := members(container)
	if len(all) == 0 {
		outer := d.indentAt(container.Index)
		inner := outer + d.indentUnit()
		text := label + d.render(value, inner)
		if d.indentUnit() != "" {
			text = "\n" + inner + text + "\n" + outer
		}
		d.splice(container.Index+1, container.Index+len(container.Raw)-1, text)
		return
	}
	last := all[len(all)-1]
	text := ", " + label + encodeJSON(value, "", "")
	if indent := d.indentAt(last.start); d.lineStart(last.start)+len(indent) == last.start {
		text = ",\n" + indent + label + d.render(value, indent)
	}
	d.splice(last.end(), last.end(), text)
}

// remove takes a member out, with the comma and space that insert put before it.
func (d jsonDocument) remove(path ...string) {
	container := d.get(path[:len(path)-1]...)
	all := members(container)
	switch i := lastWithKey(all, path[len(path)-1]); {
	case len(all) == 1:
		d.splice(container.Index+1, container.Index+len(container.Raw)-1, "")
	case i == 0:
		d.splice(all[0].start, all[1].start, "")
	default:
		d.splice(all[i-1].end(), all[i].end(), "")
	}
}

// prune removes a member, and then each container that it leaves empty.
func (d jsonDocument) prune(path ...string) {
	d.remove(path...)
	if parent := path[:len(path)-1]; len(parent) > 0 && len(members(d.get(parent...))) == 0 {
		d.prune(parent...)
	}
}

// indentUnit returns one level of the file's indentation, which is "" in a file of one line.
func (d jsonDocument) indentUnit() string {
	if top := members(d.get()); len(top) > 0 {
		return d.indentAt(top[0].start)
	}
	return "  "
}

func (d jsonDocument) render(value any, indent string) string {
	if d.indentUnit() == "" {
		indent = ""
	}
	return encodeJSON(value, indent, d.indentUnit())
}

// encodeJSON encodes values that this package built or decoded, which cannot fail.
func encodeJSON(value any, prefix, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(out.String(), "\n")
}
