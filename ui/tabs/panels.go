package tabs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scorelens/model"
	"scorelens/model/plot"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/keys"
)

// SliderPanel names the threshold's line, which the explorer draws under the other panels.
// Without it they neither mark the threshold nor move it.
const SliderPanel = "slider"

// RanksPanel names the list in which rows can be moved.
const RanksPanel = "ranks"

// panel is a part of a tab that can be shown by itself. It heeds [Host.Visibility].
// Its methods are like those of a [Tab].
type panel interface {
	// room is what it wants of an area of some size, which it may have to share.
	room(width, height int) room
	Actions() []keys.Action
	Update(width, height int)
	Draw(area canvas.Area)
}

// room is the space that a panel wants, with its borders.
type room struct {
	// width and height are the least at which it reads well.
	width, height int
	// isFlat says that it has no use for more height, and is best given the whole width.
	isFlat bool
	// maxHeight, unless it is 0, is the height beyond which it would be mostly empty.
	maxHeight int
}

// panelKind is an entry in the table of panels.
type panelKind struct {
	name  string
	build func(base) panel
	needs []panelNeed
	// isOfAllClasses says that it does not depend on the class in view.
	isOfAllClasses bool
}

// panelNeed says what a session lacks, as the end of a sentence that starts with the panel's name.
type panelNeed func(*session.Session) error

var panelKinds = []panelKind{
	{name: SliderPanel, needs: []panelNeed{needsScores}},
	{name: "axis", build: newAxisPanel, needs: []panelNeed{needsClassifier, needsScores, needsFewScoredRows}},
	{name: "dots", build: newDotsPanel, needs: []panelNeed{needsClassifier, needsFewRows}},
	{name: "trapezoid", build: newTrapezoidPanel, needs: []panelNeed{needsOneRanking, needsScores, needsRankedPositive}},
	{name: "matrix", build: newMatrixPanel, needs: []panelNeed{needsOneRanking}},
	{name: "curve", build: newCurvePanel, needs: []panelNeed{needsOneRanking, needsScores}},
	{name: "ledger", build: newLedgerPanel, needs: []panelNeed{needsOneRanking, needsScores}},
	{name: "ranking", build: newRankingPanel, needs: []panelNeed{needsOneRanking, needsScores, needsShortRanking}},
	{name: RanksPanel, build: newRanksPanel, needs: []panelNeed{needsClassifier, needsScores}},
	{name: "roc", build: newROCPanel, needs: []panelNeed{needsClassifier, needsScores}},
	{name: "scores", build: newHistogramsPanel, needs: []panelNeed{needsOneRanking, needsScores}},
	{
		name: "calibration", build: newCalibrationPanel,
		needs: []panelNeed{needsClassifier, needsScores, needsProbabilities},
	},
	{name: "cost", build: newCostCurvePanel, needs: []panelNeed{needsOneRanking, needsScores, needsCosts}},
	{name: "classes", build: newClassesPanel, needs: []panelNeed{needsClasses, needsScores}},
	{name: "queries", build: newQueriesPanel, needs: []panelNeed{needsQueries}, isOfAllClasses: true},
	{name: "boxes", build: newBoxesPanel, needs: []panelNeed{needsBoxes, needsMatch}, isOfAllClasses: true},
}

// PanelNames lists the panels that [NewPanels] can show.
func PanelNames() []string {
	names := make([]string, len(panelKinds))
	for i, kind := range panelKinds {
		names[i] = kind.name
	}
	return names
}

// CheckPanel says why a session's data cannot be shown in a panel, or that there is no such panel.
func CheckPanel(name string, s *session.Session) error {
	kind, exists := findPanel(name)
	if !exists {
		return fmt.Errorf("there is no panel %q; the panels are %s", name, strings.Join(PanelNames(), ", "))
	}
	for _, need := range kind.needs {
		if err := need(s); err != nil {
			return fmt.Errorf("the panel %q %w", name, err)
		}
	}
	return nil
}

func findPanel(name string) (kind panelKind, exists bool) {
	at := slices.IndexFunc(panelKinds, func(kind panelKind) bool { return kind.name == name })
	if at < 0 {
		return panelKind{}, false
	}
	return panelKinds[at], true
}

// unless is nil if a need is met, and otherwise says what is lacking.
func unless(isMet bool, lack string) error {
	if isMet {
		return nil
	}
	return errors.New(lack)
}

func needsScores(s *session.Session) error {
	return unless(s.View.Data.HasScores, "needs scores, and this data has only predictions")
}

func needsOneRanking(s *session.Session) error {
	return unless(s.View.Data.Task != model.Retrieval, `needs one ranking; for search results, show "queries"`)
}

func needsClassifier(s *session.Session) error {
	return unless(s.View.Data.Task.HasTrueNegatives(),
		"needs a classifier's rows, and search results and detections have no true negatives")
}

func needsProbabilities(s *session.Session) error {
	return unless(plot.HasProbabilities(s.View),
		"needs probabilities: scores within 0 to 1, with higher scores for positives")
}

func needsCosts(s *session.Session) error {
	return unless(s.CostRule != nil, "needs the costs of a false alarm and of a miss, such as 1:5")
}

func needsClasses(s *session.Session) error {
	return unless(len(s.Result().Classes) > 1, "needs data with several classes")
}

func needsQueries(s *session.Session) error {
	return unless(s.View.Data.Task == model.Retrieval, "needs search results, with a column of queries")
}

func needsBoxes(s *session.Session) error {
	return unless(s.View.Data.Task == model.Detection, "needs a detector's boxes")
}
