-- How far the briefing has got through a server's namespace, and what it found there.
CREATE TABLE surveys (namespace TEXT PRIMARY KEY, survey TEXT NOT NULL) STRICT;
