package theme

import "charm.land/glamour/v2/ansi"

// Markdown returns the theme as Glamour takes it, without the margins that a narrow pane cannot spare.
func (t *Theme) Markdown() ansi.StyleConfig {
	p := t.palette
	color := func(hex string) ansi.StylePrimitive {
		if t.Mono {
			return ansi.StylePrimitive{}
		}
		return ansi.StylePrimitive{Color: &hex}
	}
	block := func(style ansi.StylePrimitive) ansi.StyleBlock { return ansi.StyleBlock{StylePrimitive: style} }

	heading := color(p.blue)
	heading.Bold, heading.BlockSuffix = new(true), "\n"
	rule := color(p.faint)
	rule.Format = "\n────────\n"
	link := color(p.cyan)
	link.Underline = new(true)
	styles := ansi.StyleConfig{
		Heading: block(heading),
		// Glamour leaves two cells for a margin, and one for an indent.
		BlockQuote:     ansi.StyleBlock{StylePrimitive: color(p.muted), Margin: new(uint(1)), IndentToken: new("│ ")},
		List:           ansi.StyleList{LevelIndent: 2},
		Item:           ansi.StylePrimitive{BlockPrefix: "• "},
		Enumeration:    ansi.StylePrimitive{BlockPrefix: ". "},
		Task:           ansi.StyleTask{Ticked: "[x] ", Unticked: "[ ] "},
		Emph:           ansi.StylePrimitive{Italic: new(true)},
		Strong:         ansi.StylePrimitive{Bold: new(true)},
		Strikethrough:  ansi.StylePrimitive{CrossedOut: new(true)},
		HorizontalRule: rule,
		Link:           link,
		Image:          link,
		Code:           block(color(p.orange)),
		CodeBlock:      ansi.StyleCodeBlock{StyleBlock: ansi.StyleBlock{Margin: new(uint(2))}},
	}
	if t.Mono {
		styles.Code.Prefix, styles.Code.Suffix = "`", "`"
		return styles
	}
	styles.CodeBlock.Chroma = &ansi.Chroma{
		Comment: color(p.muted), Keyword: color(p.violet), KeywordType: color(p.yellow),
		NameBuiltin: color(p.cyan), NameTag: color(p.blue), NameAttribute: color(p.cyan), NameFunction: color(p.blue),
		LiteralNumber: color(p.orange), LiteralString: color(p.green),
		GenericDeleted: color(p.red), GenericInserted: color(p.green),
	}
	return styles
}
