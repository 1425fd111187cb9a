package hook

import "tilik/config"

// Toggles are what the user has switched with the extension's commands. Nil follows the settings.
type Toggles struct {
	On       *bool `json:"on,omitempty"` // false stops everything automatic
	Autosave *bool `json:"autosave,omitempty"`
}

// Off reports whether the user has turned everything automatic off.
func (t Toggles) Off() bool { return t.On != nil && !*t.On }

// ApplyTo lays the toggles over the settings.
func (t Toggles) ApplyTo(settings *config.Settings) {
	if t.Autosave != nil {
		settings.Autosave = *t.Autosave
	}
	switch {
	case t.Off():
		settings.Recall.When, settings.Recall.Boot, settings.Autosave = config.RecallNever, false, false
	case t.On != nil && settings.Recall.When == config.RecallNever:
		settings.Recall.When = config.RecallEveryTurn
	}
}
