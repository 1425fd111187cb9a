package keymap

// The sections for cleaning up and looking around.
var (
	Prune    = group(70, "Prune", Everywhere, Lists, Memories, Narrowing)
	Atlas    = group(90, "Map", Everywhere, Lists, Memories)
	Overview = group(100, "Overview", Everywhere, Lists, Memories)
	Trails   = group(110, "History and relatives", Everywhere, Lists)
)

// More keys that act on selected memories.
var (
	Organise = Memories.bind("organise", "", "Move or merge; rename tags, projects and namespaces", "o").spare("organise")
	History  = Memories.bind("history", "", "Show the earlier versions, and return to one", "H").spare("history")
	Walk     = Memories.bind("walk", "", "Walk to similar, superseding and linked memories", "w").spare("related")
	Purge    = Memories.bind("purge", "", "In the trash, delete for good", "X")
)

// Keys of those sections.
var (
	Follow    = Prune.bind("follow", "accept", "Do what is suggested, for the marked suggestions or this one", "a")
	KeepOther = Prune.bind("keep_other", "swap", "Choose another memory as the one to keep", "s")
	Merge     = Prune.bind("merge", "merge", "Keep one duplicate, and add what the others say to it", "m")
	Dismiss   = Prune.bind("dismiss", "dismiss", "Leave the memories as they are, and do not suggest this again", "x")
	Scan      = Prune.bind("scan", "", "Scan again", "c").spare("scan")
	ToTrash   = Prune.bind("to_trash", "", "Browse the trash", "T").spare("trash")

	FoldAll = Atlas.bind("fold_all", "fold all", "Fold every branch, or unfold the projects", "z")

	Span = Overview.bind("span", "span", "Chart the last month, quarter or year", "s")

	Reveal = Trails.bind("reveal", "browse", "Go to the memory in Browse", "b")
)
