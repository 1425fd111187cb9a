package sqlitedb

import (
	"errors"
	"io/fs"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"tilik/memory"
)

// ErrCorrupt is for work to return when a value cannot be what was written.
var ErrCorrupt = errors.New("a stored value is malformed")

// errBusy is for the statements that report a lock in their result.
var errBusy = errors.New("another process is reading it")

// primaryCode returns SQLite's result code without its extension, or 0 for any other error.
func primaryCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	switch {
	case errors.Is(err, ErrCorrupt):
		return codes.SQLITE_CORRUPT
	case errors.Is(err, errBusy):
		return codes.SQLITE_BUSY
	}
	return 0
}

func isBusy(err error) bool { return primaryCode(err) == codes.SQLITE_BUSY }

// explain turns trouble with the file into a message with the next step. Other errors pass through.
func (db *DB) explain(err error) error {
	var problem string
	switch primaryCode(err) {
	case codes.SQLITE_BUSY:
		problem = "is locked by another process; try again when it has finished"
	case codes.SQLITE_FULL:
		problem = "cannot grow because the disk is full; free some space and try again"
	case codes.SQLITE_IOERR:
		problem = "could not be read or written; check that its disk is not full or failing"
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		problem = "cannot be opened for writing; check the permissions of the file and its folder"
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		problem = "is corrupt, and was left untouched; move it and its -wal file away, then restore a backup or start afresh"
	default:
		if _, ok := errors.AsType[*fs.PathError](err); !ok {
			return err
		}
		problem = "cannot be created; check the folder's permissions and free space, or set TILIK_HOME to another folder"
	}
	return memory.Errorf(memory.ErrUnavailable, "the %s %s %s (%w)", db.schema.Name, db.path, problem, err)
}
