package expression

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"scorelens/metrics"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/session"
)

// State is what the names in an expression refer to.
type State struct {
	Session *session.Session            // as the student has it now
	Start   *session.Session            // as the step began
	Data    map[string]*session.Session // each of the lesson's data, as it was loaded
	Draws   []float64                   // the AP of each draw, if the step's data is simulated

	// Finding these takes a pass over the rows, so they are kept.
	picks map[pickKey]metrics.Cut
	views map[viewKey]*session.View
}

type pickKey struct {
	view *session.View
	rule string
}

type viewKey struct {
	evaluation *eval.Evaluation
	focus      session.Focus
}

// scopeNames are the words that may come before a metric, to say where it is measured.
var scopeNames = []string{"start", "overall", "top", "positive", "pick", "class", "group"}

// digitPrefix turns a number in a metric's key into a name.
const digitPrefix = "_"

// reference is a metric, and the rows and the threshold that it is measured on.
type reference struct {
	key       string
	session   *session.Session
	series    session.Series
	isOverall bool // it is of all the classes or queries
}

// segment is one of the names in a chain such as emails.top(3).precision.
type segment struct {
	name      string
	arguments []ast.Expr
}

func segmentsOf(node ast.Expr) ([]segment, error) {
	switch node := node.(type) {
	case *ast.Ident:
		return []segment{{name: node.Name}}, nil
	case *ast.SelectorExpr:
		segments, err := segmentsOf(node.X)
		return append(segments, segment{name: strings.TrimPrefix(node.Sel.Name, digitPrefix)}), err
	case *ast.CallExpr:
		segments, err := segmentsOf(node.Fun)
		if err == nil {
			segments[len(segments)-1].arguments = node.Args
		}
		return segments, err
	}
	return nil, errors.New("a metric is expected, such as recall or top(3).precision")
}

// resolve follows a chain of names: perhaps one of the lesson's data, any scopes, and then a metric's key.
func (s *State) resolve(node ast.Expr) (reference, error) {
	segments, err := segmentsOf(node)
	if err != nil {
		return reference{}, err
	}
	found := reference{session: s.Session, series: s.Session.Series()}
	if other, isData := s.Data[segments[0].name]; isData && len(segments) > 1 {
		found = reference{session: other, series: other.Series()}
		segments = segments[1:]
	}
	for len(segments) > 1 && slices.Contains(scopeNames, segments[0].name) {
		if err := s.narrow(&found, segments[0]); err != nil {
			return reference{}, err
		}
		segments = segments[1:]
	}
	found.key = keyOf(segments)
	return found, nil
}

func keyOf(segments []segment) string {
	names := make([]string, len(segments))
	for i, segment := range segments {
		names[i] = segment.name
	}
	return strings.Join(names, ".")
}

func (s *State) narrow(found *reference, scope segment) error {
	switch scope.name {
	case "start":
		*found = reference{session: s.Start, series: s.Start.Series()}
		return nil
	case "overall":
		found.isOverall = true
		return nil
	case "class", "group":
		return s.refocus(found, scope)
	}
	view := found.series.View
	if !view.Data.HasScores {
		return fmt.Errorf("%s needs scores, and this data has only predictions", scope.name)
	}
	cut, err := s.cutOf(view, scope)
	if err != nil {
		return err
	}
	found.series = session.Series{View: view, Threshold: view.ThresholdFor(cut)}
	return nil
}

// cutOf finds the cut of top, positive or pick.
func (s *State) cutOf(view *session.View, scope segment) (metrics.Cut, error) {
	ranking := view.Ranking
	switch scope.name {
	case "top":
		rank, err := s.wholeArgument(scope, ranking.Len())
		if err != nil {
			return metrics.Cut{}, err
		}
		return ranking.TieAt(rank - 1).Through, nil
	case "positive":
		number, err := s.wholeArgument(scope, ranking.Positives.Len())
		if err != nil {
			return metrics.Cut{}, err
		}
		return ranking.StepOf(number - 1).Through, nil
	}
	text, err := textArgument(scope)
	if err != nil {
		return metrics.Cut{}, err
	}
	return s.pick(view, text)
}

func (s *State) pick(view *session.View, text string) (metrics.Cut, error) {
	key := pickKey{view, text}
	if cut, isKept := s.picks[key]; isKept {
		return cut, nil
	}
	rule, err := ParseRule(text)
	if err != nil {
		return metrics.Cut{}, err
	}
	cut, err := rule.Pick(view.Data, view.Ranking)
	if err != nil {
		return metrics.Cut{}, err
	}
	if s.picks == nil {
		s.picks = map[pickKey]metrics.Cut{}
	}
	s.picks[key] = cut
	return cut, nil
}

// ParseRule reads a rule for choosing a threshold, of the kinds that a lesson can use.
func ParseRule(text string) (*eval.Rule, error) {
	rule, err := eval.ParseRule(text, false)
	if err == nil && len(rule.CostColumns) > 0 {
		return nil, errors.New("a lesson's costs are two numbers, such as 1:20")
	}
	return rule, err
}

// refocus goes to a class or a group by its name.
func (s *State) refocus(found *reference, scope segment) error {
	name, err := textArgument(scope)
	if err != nil {
		return err
	}
	focus := found.series.View.Focus
	if scope.name == "class" {
		focus.Class, err = FindClass(found.session.Result(), name)
	} else {
		focus.Group, err = FindGroup(found.session.Result(), name)
	}
	if err != nil {
		return err
	}
	key := viewKey{found.session.Evaluation, focus}
	if s.views == nil {
		s.views = map[viewKey]*session.View{}
	}
	if s.views[key] == nil {
		s.views[key] = session.NewView(key.evaluation, focus)
	}
	found.series = found.session.SeriesOf(s.views[key])
	return nil
}

// FindClass returns the index of the class with a name.
func FindClass(result *eval.Result, name string) (int, error) {
	var names []string
	for _, class := range result.Classes {
		names = append(names, class.Name)
	}
	return find("class", name, names)
}

// FindGroup returns the index of the group or the query with a name.
func FindGroup(result *eval.Result, name string) (int, error) {
	var names []string
	for _, group := range result.Groups {
		names = append(names, group.Name)
	}
	return find("group", name, names)
}

func find(noun, name string, names []string) (int, error) {
	const listed = 8
	index := slices.Index(names, name)
	if index < 0 {
		return 0, fmt.Errorf("the data has no %s %q; it has %s", noun, name, cmp.Or(format.List(names, listed), "none"))
	}
	return index, nil
}

func (s *State) wholeArgument(scope segment, most int) (int, error) {
	errWhole := fmt.Errorf("%s takes a whole number from 1 to %d here", scope.name, most)
	if len(scope.arguments) != 1 {
		return 0, errWhole
	}
	value, err := s.evaluate(scope.arguments[0])
	if err != nil {
		return 0, err
	}
	if value.Number != math.Trunc(value.Number) || value.Number < 1 || value.Number > float64(most) {
		return 0, errWhole
	}
	return int(value.Number), nil
}

func textArgument(scope segment) (string, error) {
	if len(scope.arguments) == 1 {
		if text, isLiteral := scope.arguments[0].(*ast.BasicLit); isLiteral && text.Kind == token.STRING {
			return strconv.Unquote(text.Value)
		}
	}
	return "", fmt.Errorf(`%s takes one name in quotes, as in %[1]s("name")`, scope.name)
}
