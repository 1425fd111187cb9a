package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"tilik/memory"
)

// Turn is a prompt and the final reply to it.
type Turn struct {
	User, Assistant string
	// IsNote marks text that an agent has already condensed. It is in Assistant, and there is no prompt.
	IsNote              bool
	Dir                 string // where the agent was working
	Agent, Conversation string
	At                  time.Time
}

// longestLine bounds memory. A longer record holds an image or a tool's output, never a prompt that matters.
const longestLine = 16 << 20

// Read visits each finished turn of a file, and returns how many broken lines it passed over.
// consumed hears of each stretch of the file's bytes as it is read.
func Read(ctx context.Context, file File, consumed func(bytes int), visit func(Turn) error) (broken int, err error) {
	opened, err := os.Open(file.Path)
	if err != nil {
		return 0, err
	}
	defer opened.Close()
	var source io.Reader = &watched{ctx, opened, consumed}
	if strings.HasSuffix(file.Path, ".zst") {
		decoder, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err != nil {
			return 0, err
		}
		defer decoder.Close()
		source = decoder
	}
	p := parser{visit: visit, file: file}
	if file.isNotes() {
		return 0, p.readNotes(source)
	}
	return p.readRecords(source)
}

type watched struct {
	ctx      context.Context
	from     io.Reader
	consumed func(int)
}

func (w *watched) Read(into []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.from.Read(into)
	w.consumed(n)
	return n, err
}

// A parser follows one file. The three formats share no record type, so each line says which it is.
type parser struct {
	visit func(Turn) error
	file  File
	err   error // from visit

	turn       Turn // the one under way
	unfinished bool // its reply so far was followed by a tool call
	broken     int

	replyID    string // Claude Code: the message that the reply's text belongs to
	isSubagent bool   // Codex: nobody typed this conversation's prompts
	recognised bool   // some record is of a known format
	prompts    tree
}

func (p *parser) readRecords(source io.Reader) (broken int, err error) {
	lines := bufio.NewReaderSize(source, 64<<10)
	var long []byte
	for err == nil && p.err == nil {
		var line []byte
		line, err = lines.ReadSlice('\n')
		if full := errors.Is(err, bufio.ErrBufferFull); full || len(long) > 0 {
			if len(long) <= longestLine {
				long = append(long, line...)
			}
			if full {
				err = nil
				continue
			}
			line, long = long, long[:0]
		}
		if len(line) <= longestLine {
			p.record(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))))
		}
	}
	if errors.Is(err, io.EOF) {
		if err = nil; !p.unfinished {
			p.finish()
		}
	}
	// A file from an agent's own folder may just hold no turn yet.
	if err == nil && !p.recognised && p.file.Agent == "" {
		err = errors.New("it is no transcript of Claude Code, Codex, pi or omp, which have one JSON record on each line")
	}
	return p.broken, cmp.Or(p.err, err)
}

func (p *parser) record(line []byte) {
	if len(line) == 0 {
		return
	}
	if line[0] != '{' || line[len(line)-1] != '}' {
		p.broken++
		return
	}
	// Most of a transcript is tool output that is never looked at, so it is not copied either. What is kept goes through own.
	record := gjson.Parse(unsafe.String(&line[0], len(line)))
	kind := record.Get("type").Str
	p.recognised = p.recognised || slices.Contains([]string{"user", "assistant", "session_meta", "event_msg", "session", "message"}, kind)
	switch kind {
	case "user", "assistant":
		p.claude(kind, record)
	case "session_meta", "turn_context", "event_msg":
		p.codex(kind, record)
	case "response_item":
	default:
		p.pi(kind, record)
	}
}

// own copies a string out of the line, whose bytes are about to be overwritten.
func own(value gjson.Result) string { return strings.Clone(value.Str) }

// isIntact checks a record before its text is believed.
func (p *parser) isIntact(record gjson.Result) bool {
	intact := gjson.Valid(record.Raw)
	if !intact {
		p.broken++
	}
	return intact
}

// textOf joins the text of a message's content, which is a string or a list of blocks.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return own(content)
	}
	var texts []string
	content.ForEach(func(_, block gjson.Result) bool {
		if strings.EqualFold(block.Get("type").Str, "text") {
			texts = append(texts, own(block.Get("text")))
		}
		return true
	})
	return strings.Join(texts, "\n\n")
}

// reply notes the latest reply of the turn under way.
func (p *parser) reply(agent, text string, record gjson.Result) {
	p.turn.Assistant, p.turn.Agent, p.unfinished = text, cmp.Or(p.file.Agent, agent), false
	if stamp := record.Get("timestamp"); stamp.Exists() {
		p.turn.At, _ = memory.ParseTime(stamp.String()) // without a time, the file's stands in
	}
}

// finish hands over the turn under way, if it has a reply.
func (p *parser) finish() {
	if turn := p.turn; strings.TrimSpace(turn.Assistant) != "" && p.err == nil {
		turn.At = cmp.Or(turn.At, p.file.Modified).UTC()
		p.err = p.visit(turn)
	}
	p.turn.Assistant = ""
}
