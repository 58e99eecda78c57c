package ui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"scorelens/model/load"
	"scorelens/ui/explorer"
)

const cities = `city,amount,label,score
Oslo,5,1,0.9
Oslo,15,0,0.8
New York,25,1,0.7
New York,35,0,0.3
Lima,45,0,0.2
Lima,55,1,0.1
`

func init() {
	scenes = append(scenes,
		scene{"filter-prompt", onSample("churn"), "/ reg tab = tab", "region="},
		scene{"filter-error", onSample("churn"), "/ regoin=EU enter", "regoin"},
		scene{"filtered", onSample("churn"), "/ region=Europe enter", "WHERE"})
}

func (u *user) types(text string) *user {
	return u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
}

func TestAFilterRecomputesEveryTabUntilEsc(t *testing.T) {
	u := start(t, onTable("cities.csv", cities)()).sees("AP 0.722")
	u.keys("t 0.75 enter /").types("amount > 20").keys("enter")
	for _, tab := range []string{"1", "2", "3", "4"} {
		u.keys(tab).sees("WHERE  amount>20 · 4 of 6 rows", "AP 0.750", "score ≥ 0.75")
	}
	u.keys("2 g J").sees("WHAT-IF", "WHERE  amount>20")
	u.keys("esc esc").sees("AP 0.722", "score ≥ 0.75").doesNotSee("WHERE")
}

func TestTheFilterPromptCompletesAndExplains(t *testing.T) {
	u := start(t, onTable("cities.csv", cities)()).keys("/").sees("city  amount  label  score")
	u.keys("ci tab =").sees("Values of city", "Oslo  New York  Lima").keys("tab tab").sees(`city="New York"`)
	u.types(" amont<30").keys("enter").sees(`city="New York" amont<30`, `Did you mean "amount"?`).doesNotSee("WHERE")
	u.keys("ctrl+u city=Lima enter").sees("WHERE  city=Lima · 2 of 6 rows")
	u.keys("/ amount<30 enter").sees("The tests conflict").keys("esc").sees("WHERE  city=Lima · 2 of 6 rows")
	u.keys("c").sees("--where city=Lima")
}

func TestWhereOutlastsEscButNotThePrompt(t *testing.T) {
	u := start(t, Options{Inputs: stream("cities.csv", cities), LoadOptions: load.Options{Where: []string{"city!=Lima"}}})
	u.keys("/ amount>10 enter").sees("WHERE  city!=Lima amount>10 · 3 of 6 rows")
	u.keys("esc").sees("WHERE  city!=Lima · 4 of 6 rows").keys("n").sees("city!=Lima, in 4 of 6 rows")
	u.keys("esc / ctrl+u enter").sees("6 rows").doesNotSee("WHERE")
}

func TestAFilterMayLeaveOneLabel(t *testing.T) {
	start(t, onTable("cities.csv", cities)()).keys("/ label=0 enter").sees("label = 1", "undefined", "3 of 6 rows")
	u := start(t, onSample("iris")()).keys("/ truth=setosa enter").sees("WHERE  truth=setosa")
	u.keys("2 3 4 5").sees("setosa", "virginica")
}

func TestHiddenRowsCountTowardsAJob(t *testing.T) {
	u := startLarge(t).keys("/ score>0.99 enter").sees("WHERE")
	command := u.update(keyNamed("esc"))
	u.sees("WHERE").run(command)
	u.doesNotSee("WHERE")
}

func TestEscGoesBackToTheTabAndTheFilterThatATabNarrowed(t *testing.T) {
	u := start(t, onTable("cities.csv", cities)()).keys("/ amount>10 enter 3")
	e := u.base.(*explorer.Explorer)
	e.Reload(func(options *load.Options) { options.Filter = []string{"amount>10", "city=Lima"} }, func(error) {})
	u.keys("1").sees("2 of 6 rows", "Confusion matrix")
	u.keys("esc").sees("amount>10 · 5 of 6 rows", "AP cost")
}
