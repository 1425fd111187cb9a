package organise

import (
	"slices"
	"strings"
	"unicode"

	"tilik/engine/catalog"
	"tilik/memory"
)

// shortForms pairs what programmers write with what they mean.
const shortForms = ` db=database k8s=kubernetes kube=kubernetes js=javascript ts=typescript py=python golang=go pg=postgresql
	postgres=postgresql doc=documentation docs=documentation config=configuration cfg=configuration conf=configuration
	auth=authentication authn=authentication authz=authorization perf=performance infra=infrastructure env=environment
	dep=dependency deps=dependency repo=repository prod=production dev=development deploy=deployment arch=architecture
	i18n=internationalization l10n=localization a11y=accessibility o11y=observability sec=security pref=preference
	prefs=preference fe=frontend testing=test logging=log caching=cache debugging=debug tf=terraform gha=githubactions `

// shortestMisspelling is the length from which one letter's difference is a slip rather than another word.
const shortestMisspelling = 7

// LookAlikes groups names that are probably one: by case, punctuation, plural, a usual
// short form, or a slip of one letter. Names come most used first, and so does each group.
func LookAlikes(names []catalog.Count) [][]catalog.Count {
	longForm := map[string]string{}
	for pair := range strings.FieldsSeq(shortForms) {
		short, long, _ := strings.Cut(pair, "=")
		longForm[short] = long
	}
	var groups [][]catalog.Count
	groupOf := map[string]int{}
	for _, name := range names {
		keys := spellings(name.Name, longForm)
		group := len(groups)
		if known := slices.IndexFunc(keys, func(key string) bool { _, ok := groupOf[key]; return ok }); known >= 0 {
			group = groupOf[keys[known]]
		} else {
			groups = append(groups, nil)
			for _, key := range keys {
				groupOf[key] = group
			}
		}
		groups[group] = append(groups[group], name)
	}
	return slices.DeleteFunc(groups, func(group []catalog.Count) bool { return len(group) < 2 })
}

// spellings returns keys of which look-alikes share at least one.
func spellings(name string, longForm map[string]string) []string {
	// The value of such a tag is meant exactly.
	for _, prefix := range []string{memory.TriggerPrefix, memory.AliasPrefix, NamespacePrefix} {
		if _, ok := memory.TagValue(name, prefix); ok {
			return []string{strings.ToLower(name)}
		}
	}
	if name == memory.AutoSaveTag {
		return []string{name}
	}
	hasDigit := strings.ContainsFunc(name, unicode.IsDigit)
	key := strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_ /", r) || r == '.' && !hasDigit {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	if long, ok := longForm[key]; ok {
		key = long
	}
	key = singular(key)
	if long, ok := longForm[key]; ok {
		key = long
	}
	keys := []string{key}
	if letters := []rune(key); len(letters) >= shortestMisspelling && !hasDigit {
		// The ends stay: "encoding" and "decoding", or "service-a" and "service-b", are no slips.
		for i := 2; i < len(letters)-1; i++ {
			keys = append(keys, string(letters[:i])+string(letters[i+1:]))
		}
	}
	return keys
}

func singular(word string) string {
	switch {
	case len(word) < 4 || strings.HasSuffix(word, "ss") || word == "https":
		return word
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "xes") || strings.HasSuffix(word, "sses"):
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}
