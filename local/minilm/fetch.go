package minilm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"tilik/memory"
)

const (
	modelName = "all-MiniLM-L6-v2"
	// A download that gets no byte for this long has stalled.
	patience = 30 * time.Second
)

// download is one file of the model, pinned by its content.
type download struct {
	name   string
	size   int64
	sha256 string
}

var downloads = []download{
	{vocabularyName, 231_508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
	{weightsName, 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
}

// CacheDir returns the folder in the user's cache where the model is kept.
func CacheDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "tilik", modelName)
}

// Fetch downloads the model into a folder unless it is Present, reporting progress in bytes.
// Processes take turns, each goes on where the last one stopped, and a file gets its name
// only once its checksum is right.
func Fetch(ctx context.Context, dir string, progress memory.Progress) error {
	if Present(dir) {
		return nil
	}
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	err := fetchAll(ctx, endpoint+"/sentence-transformers/"+modelName+"/resolve/main/", dir, downloads, progress)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return memory.Errorf(memory.ErrNoModel, "the embedding model could not be downloaded (%w); "+
		"try again, set HF_ENDPOINT to a mirror, or set TILIK_MODEL to a folder that holds it or to off", err)
}

func fetchAll(ctx context.Context, base, dir string, files []download, progress memory.Progress) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "download.lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	var done, total int64
	for _, file := range files {
		total += file.size
	}
	for _, file := range files {
		report := func(bytes int64) { progress.Report(int(done+bytes), int(total)) }
		if path := filepath.Join(dir, file.name); !file.matches(path) {
			if err := file.fetch(ctx, base, path, report); err != nil {
				return err
			}
		}
		report(file.size)
		done += file.size
	}
	return nil
}

func (d download) matches(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return err == nil && hex.EncodeToString(sum.Sum(nil)) == d.sha256
}

func (d download) fetch(ctx context.Context, base, path string, report func(int64)) error {
	part := path + ".part"
	file, err := os.OpenFile(part, os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	if err := errors.Join(d.complete(ctx, base+d.name, file, report), file.Sync(), file.Close()); err != nil {
		return err
	}
	if !d.matches(part) {
		return errors.Join(fmt.Errorf("%s has the wrong checksum", d.name), os.Remove(part))
	}
	return os.Rename(part, path)
}

// complete appends what the file lacks.
func (d download) complete(ctx context.Context, address string, file *os.File, report func(int64)) error {
	have, err := file.Seek(0, io.SeekEnd)
	if err != nil || have >= d.size {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing arrived for %v", patience)) })
	defer stall.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	if have > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%s: %w", request.URL.Host, failure.Err) // the full address may be signed
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK:
		have = 0
	default:
		return fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
	}
	_, err = io.Copy(writerFunc(func(data []byte) (int, error) {
		stall.Reset(patience)
		written, err := file.WriteAt(data, have)
		have += int64(written)
		report(have)
		return written, err
	}), io.LimitReader(response.Body, d.size-have))
	return err
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
