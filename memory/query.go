package memory

// Query asks a store for the memories that might answer a text.
type Query struct {
	Text      string   // what is embedded; the engine has masked and shortened it
	Terms     []string // distinct keywords to match, as package words makes them
	Prefix    string   // a half-typed last word in lower case, matching any keyword that starts with it
	Namespace string   // "" means all
	// Scoped limits Hits to the memories that are InScope of Project.
	Scoped  bool
	Project string
	// Limit is roughly how many Hits are wanted. A store that matches both by meaning
	// and by keyword may return that many of each.
	Limit int
	// Elsewhere asks for about this many memories from outside the scope as well.
	Elsewhere int
}

// Candidates is a store's answer to a Query, in no particular order.
type Candidates struct {
	Hits      []Candidate
	Elsewhere []Candidate
	// Semantic is false if only keywords were matched. Degraded then says why, in words for the user.
	Semantic bool
	Degraded string
	// Corpus describes everything in scope. It is nil for a store that cannot tell.
	Corpus *Corpus
}

// Candidate is a memory and the evidence that it answers a query.
type Candidate struct {
	Memory Memory
	// Cosine is the raw cosine between query and memory, in the store's own model. It means
	// nothing unless HasCosine: a server may find a memory by keyword alone.
	Cosine    float64
	HasCosine bool
}

// Corpus holds the statistics of the live memories in a query's scope.
type Corpus struct {
	Memories      int
	MeanTerms     float64 // keywords per memory
	TermFrequency []int   // how many memories hold each of Query.Terms
}
