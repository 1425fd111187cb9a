package hosttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

type object = map[string]any

// mockModel stands in for a language model on loopback, and keeps what each agent sends it.
type mockModel struct {
	url string

	mu       sync.Mutex
	requests []string
	answer   string
	call     *toolCall // made once, before the answer
}

type toolCall struct {
	name      string
	arguments object
}

func newMockModel(t testing.TB) *mockModel {
	m := &mockModel{answer: "Done."}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL + "/v1"
	return m
}

// script sets what the model does next, and drops the requests so far.
func (m *mockModel) script(answer string, call *toolCall) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answer, m.call, m.requests = answer, call, nil
}

func (m *mockModel) received() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return append([]string{}, m.requests...)
}

func (m *mockModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	body, _ := io.ReadAll(r.Body)
	m.mu.Lock()
	defer m.mu.Unlock()
	w.Header().Set("Content-Type", "text/event-stream")
	// omp first tries out an unknown model with a question of its own.
	if strings.Contains(string(body), "17 times 23") {
		fmt.Fprint(w, "data: [DONE]\n\n")
		return
	}
	m.requests = append(m.requests, string(body))
	stream := m.chatCompletion
	if strings.HasSuffix(r.URL.Path, "/responses") {
		stream = m.response
	}
	for _, event := range stream() {
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
	m.call = nil
}

func (m *mockModel) chatCompletion() []string {
	delta, finish := object{"role": "assistant", "content": m.answer}, "stop"
	if m.call != nil {
		function := object{"name": m.call.name, "arguments": encode(m.call.arguments)}
		delta = object{"role": "assistant", "tool_calls": []object{{"index": 0, "id": "c1", "type": "function", "function": function}}}
		finish = "tool_calls"
	}
	return []string{
		encode(object{"choices": []object{{"index": 0, "delta": delta}}}),
		encode(object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}}),
		"[DONE]",
	}
}

func (m *mockModel) response() []string {
	item := object{
		"type": "message", "role": "assistant", "id": "m1", "phase": "final_answer",
		"content": []object{{"type": "output_text", "text": m.answer}},
	}
	if m.call != nil {
		item = object{"type": "function_call", "call_id": "c1", "namespace": "mcp__tilik", "name": m.call.name, "arguments": encode(m.call.arguments)}
	}
	usage := object{"input_tokens": 500, "output_tokens": 5, "total_tokens": 505}
	return []string{
		encode(object{"type": "response.created", "response": object{"id": "r1"}}),
		encode(object{"type": "response.output_item.done", "item": item}),
		encode(object{"type": "response.completed", "response": object{"id": "r1", "usage": usage}}),
	}
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
