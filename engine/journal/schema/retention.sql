CREATE TABLE transcript_turns (
  id INTEGER PRIMARY KEY,
  conversation TEXT NOT NULL,
  at INTEGER NOT NULL,
  agent TEXT NOT NULL,
  namespace TEXT NOT NULL,
  project TEXT NOT NULL,
  state TEXT NOT NULL, -- waiting, due, retained, or expired once its text is dropped
  text TEXT NOT NULL
) STRICT;
CREATE INDEX transcript_turns_by_conversation ON transcript_turns (conversation);
CREATE INDEX transcript_turns_by_state ON transcript_turns (state, at);
