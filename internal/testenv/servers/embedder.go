package servers

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"

	"github.com/tidwall/gjson"

	"tilik/memory"
)

// ServeEmbedder offers a model as an OpenAI-style embeddings API, under the server's URL plus /v1.
func ServeEmbedder(model memory.Embedder) *httptest.Server {
	type item struct {
		Object    string    `json:"object"`
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var texts []string
		for _, text := range gjson.GetBytes(body, "input").Array() {
			texts = append(texts, text.String())
		}
		vectors, err := embed(r, model, texts)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		items := make([]item, len(vectors))
		for i, vector := range vectors {
			items[i] = item{"embedding", i, vector}
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"object": "list", "data": items})
	}))
}

func embed(r *http.Request, model memory.Embedder, texts []string) ([][]float32, error) {
	if len(texts) != 1 {
		return model.EmbedAll(r.Context(), texts, nil)
	}
	vector, err := model.Embed(r.Context(), texts[0], 0)
	return [][]float32{vector}, err
}
