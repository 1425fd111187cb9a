package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxInputBytes = 16 << 20

// text joins a command's arguments, or reads standard input if the only one is "-".
func (s *shell) text(args []string) (string, error) {
	if len(args) == 1 && args[0] == "-" {
		return readText(s.in)
	}
	return strings.Join(args, " "), nil
}

// readText reads text as an editor or a pipe delivers it, without a byte order mark, CRLF or blank lines at its ends.
func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxInputBytes+1))
	if len(data) > maxInputBytes {
		return "", fmt.Errorf("the input is over the limit of %d MiB", maxInputBytes>>20)
	}
	return strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), err
}

// confirm asks a question whose answer defaults to no. Without a terminal, it asks for --yes instead.
func (s *shell) confirm(question string) error {
	if !isTerminal(s.in) {
		return fmt.Errorf("%s Add --yes to go ahead, or --dry-run to look first", question)
	}
	fmt.Fprintf(s.errOut, "%s [y/N] ", question)
	answer, _ := bufio.NewReader(s.in).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("nothing was changed")
	}
	return nil
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
