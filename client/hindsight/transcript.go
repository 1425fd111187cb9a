package hindsight

import (
	"context"
	"net/http"
	"net/url"

	"tilik/client"
	"tilik/memory"
)

const retainedBy = "retained_by"

// Retain implements memory.Retainer. The bank's own way of extracting facts applies.
func (s *Store) Retain(ctx context.Context, t memory.Transcript) error {
	if !isSegment(t.Name) {
		return memory.Errorf(memory.ErrInvalid, "%.40q cannot name a transcript; the agent must send the id of its conversation", t.Name)
	}
	var document struct {
		ID       string
		Metadata memory.Metadata `json:"document_metadata"`
	}
	err := client.All(ctx,
		func() error { return s.read(ctx, t.Namespace, "/documents/"+url.PathEscape(t.Name), &document) },
		func() error {
			if s.options.Mission == "" {
				return nil
			}
			return s.prepare(ctx, t.Namespace)
		})
	if err != nil {
		return err
	}
	// The agent's own memory may have retained this conversation's earlier turns, which we never saw.
	if document.ID != "" && document.Metadata.Get(retainedBy).Str != "tilik" {
		t.Name += "-tilik"
	}
	transcript := item{
		Content: t.Text, Document: t.Name, Tags: t.Tags, Context: t.Agent,
		Metadata: map[string]string{"session_id": t.Conversation, retainedBy: "tilik"},
	}
	return s.call(ctx, s.http, http.MethodPost, t.Namespace, "/memories", map[string]any{"items": []item{transcript}, "async": true}, nil)
}
