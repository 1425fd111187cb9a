package memory

import "context"

// Retainer is a store that draws its own memories from whole conversations.
type Retainer interface {
	// Retain hands over a transcript, and returns before the store has read it.
	Retain(ctx context.Context, transcript Transcript) error
}

// Transcript is the masked text of a conversation, or of its latest turns.
type Transcript struct {
	// Name identifies the text. Retaining the same name again replaces it.
	Name         string
	Text         string
	Namespace    string
	Tags         []string
	Agent        string
	Conversation string
}
