-- The server's notices that the user has been shown.
CREATE TABLE notices (text TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
