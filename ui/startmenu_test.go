package ui

import "testing"

func TestALargeStartMenuPreviewsTheSelectedSample(t *testing.T) {
	u := start(t, Options{}).doesNotSee("Confusion matrix").resize(140, 45)
	u.sees("twenty · 20 rows", "Confusion matrix").doesNotSee("c columns")
	u.keys("end").sees("images").doesNotSee("twenty · 20 rows")
	u.clickOn("images").sees("mAP50", "esc back").doesNotSee("Or try a sample")
}

func TestAKeyThatATaskLacksSaysWhy(t *testing.T) {
	for _, name := range []string{"search", "street"} {
		u := start(t, Options{}).clickOn(name + " ")
		for _, key := range []string{"/", "p", "c"} {
			u.keys("1").doesNotSee("does not apply").keys(key).sees("does not apply")
		}
	}
}
