package keymap

// The sections of the table.
var (
	Everywhere = group(10, "Everywhere")
	Lists      = group(20, "Lists and panes", Everywhere)
	Memories   = group(30, "Selected memories", Everywhere, Lists)
	Browse     = group(40, "Browse", Everywhere, Lists, Memories)
	Preview    = group(50, "Preview", Everywhere, Lists, Memories)
	Narrowing  = group(55, "Review, Prune, Activity and menus", Everywhere, Lists, Memories)
	Review     = group(60, "Review", Everywhere, Lists, Memories, Narrowing)
	Activity   = group(80, "Activity", Everywhere, Lists, Narrowing)
	Boxes      = group(200, "Text boxes and forms").whileTyping()
	Questions  = group(210, "Questions")
)

// Keys that work on every screen.
var (
	Screen     = Everywhere.bind("screen", "", "Go to a screen by its number", "1", "2", "3", "4", "5", "6", "7", "8", "9")
	NextScreen = Everywhere.bind("next_screen", "", "Go to the next screen", "]")
	PrevScreen = Everywhere.bind("previous_screen", "", "Go to the previous screen", "[")
	Back       = Everywhere.bind("back", "", "Back out one level, or stop a running job", "esc")
	New        = Everywhere.bind("new", "", "Save a new memory", "n")
	Undo       = Everywhere.bind("undo", "undo", "Undo your last change; again for the one before", "u")
	Redo       = Everywhere.bind("redo", "", "Make again the change that you undid last", "ctrl+r")
	Refresh    = Everywhere.bind("refresh", "", "Read the store again", "r")
	Learn      = Everywhere.bind("learn", "", "Learn from your agents' past transcripts, into Review", "L")
	Reflect    = Everywhere.bind("reflect", "", "Ask the store a question; see what its answer rests on", "A")
	Stores     = Everywhere.bind("stores", "", "Switch to another store", "S")
	Status     = Everywhere.bind("status", "", "Show the store's state and any problem in full", "!")
	Help       = Everywhere.bind("help", "keys", "List the keys that work here", "?")
	Suspend    = Everywhere.bind("suspend", "", "Suspend to the shell", "ctrl+z")
	Quit       = Everywhere.bind("quit", "", "Quit; `ctrl+c` always does", "q").spare("quit")
)

// Keys that move in and between panes.
var (
	Down       = Lists.bind("down", "", "Move down", "j", "down")
	Up         = Lists.bind("up", "", "Move up", "k", "up")
	PageDown   = Lists.bind("page_down", "", "Move a page down", "ctrl+d", "ctrl+f", "pgdown")
	PageUp     = Lists.bind("page_up", "", "Move a page up", "ctrl+u", "ctrl+b", "pgup")
	Top        = Lists.bind("top", "", "Go to the top", "g", "home")
	Bottom     = Lists.bind("bottom", "", "Go to the bottom", "G", "end")
	NextPane   = Lists.bind("next_pane", "", "Focus the next pane", "tab").spare("pane")
	PrevPane   = Lists.bind("previous_pane", "", "Focus the previous pane", "shift+tab")
	Right      = Lists.bind("right", "", "Focus the next pane; in the Map, unfold first", "l", "right")
	Left       = Lists.bind("left", "", "Focus the previous pane; in the Map, fold or go up", "h", "left")
	ScrollDown = Lists.bind("scroll_down", "", "Scroll the detail down without leaving the list", "J")
	ScrollUp   = Lists.bind("scroll_up", "", "Scroll the detail up without leaving the list", "K")
	Open       = Lists.bind("open", "", "Open or choose the row", "enter")
	Mark       = Lists.bind("mark", "mark", "Mark or unmark the row", "space")
	MarkRange  = Lists.bind("mark_range", "", "Start or end a range of marks", "v")
	MarkAll    = Lists.bind("mark_all", "", "Mark all or none; in a search, all with every word", "ctrl+a")
)

// Keys that act on the marked memories, or else on the one under the cursor.
var (
	Edit    = Memories.bind("edit", "edit", "Edit in the form", "e")
	Editor  = Memories.bind("editor", "", "Edit the text in `$VISUAL` or `$EDITOR`", "E")
	Tag     = Memories.bind("tag", "tag", "Add or remove tags", "t")
	Pin     = Memories.bind("pin", "pin", "Pin or unpin; pinned memories open every conversation", "p")
	Forget  = Memories.bind("forget", "forget", "Move to the trash; in Review, reject", "d", "delete")
	Restore = Memories.bind("restore", "restore", "Take out of the trash", "R")
	Copy    = Memories.bind("copy", "", "Copy the text", "y").spare("copy")
	CopyID  = Memories.bind("copy_id", "", "Copy the id", "Y")
)

// Keys of single screens.
var (
	Search = Browse.bind("search", "search", "Search by meaning and words, or by filters such as `tag:ci`", "/")
	Filter = Browse.bind("filter", "filter", "Filter by type, pin, auto-save, author or room", "f")
	Sort   = Browse.bind("sort", "", "Sort by date, use or importance", "s").spare("sort")
	Trash  = Browse.bind("trash", "", "Show the trash, or leave it", "T").spare("trash")
	Scope  = Browse.bind("scope", "", "Choose the project to list", "P").spare("project")

	Prompt  = Preview.bind("prompt", "prompt", "Type or paste a prompt", "/", "i")
	Project = Preview.bind("project", "project", "Choose the project that the prompt is asked in", "P")
	Trigger = Preview.bind("trigger", "trigger", "Add a trigger word, so that the memory comes next time", "a")
	Boot    = Preview.bind("boot", "briefing", "Show the briefing that opens a conversation, or go back", "b")

	Narrow = Narrowing.bind("narrow", "", "List only the rows that hold some words", "/").spare("narrow")

	Keep    = Review.bind("keep", "keep", "Keep it; for a skipped turn, rescue it", "a")
	Skipped = Review.bind("skipped", "skipped", "Show the turns that were skipped, or go back", "s")

	Kinds        = Activity.bind("kinds", "filter", "Show only recalls, changes or errors", "f")
	UndoChange   = Activity.bind("undo_change", "undo this", "Undo the change under the cursor", "U")
	FinishChange = Activity.bind("finish_change", "finish", "Finish a change that stopped part-way", "F")
)

// Keys that work while typing.
var (
	Accept     = Boxes.bind("accept", "done", "Accept the line; in a search, go to the results", "enter")
	Submit     = Boxes.bind("submit", "save", "Save the form", "ctrl+s")
	Cancel     = Boxes.bind("cancel", "cancel", "Leave the box; a form keeps its draft", "esc")
	NextField  = Boxes.bind("next_field", "next", "Complete the word, or go to the next field", "tab")
	PrevField  = Boxes.bind("previous_field", "", "Go to the previous field", "shift+tab")
	NextChoice = Boxes.bind("next_choice", "", "Go to the next result or suggestion", "down", "ctrl+n")
	PrevChoice = Boxes.bind("previous_choice", "", "Go to the previous result or suggestion", "up", "ctrl+p")
	BoxEditor  = Boxes.bind("box_editor", "editor", "Go on writing in `$VISUAL` or `$EDITOR`", "ctrl+o")
	UseSimilar = Boxes.bind("update_similar", "update similar", "Update a similar memory instead of saving a new one", "ctrl+r")
	Clear      = Boxes.bind("clear", "clear", "Empty the prompt, or throw the draft away", "ctrl+x")

	Yes = Questions.bind("yes", "yes", "Go ahead", "y")
	No  = Questions.bind("no", "no", "Leave things as they are", "n", "esc", "enter", "q")
)
