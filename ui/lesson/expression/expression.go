// Package expression evaluates the values and conditions in lesson files, such
// as "recall >= 0.9 and fp < start.fp".
//
// Go's parser reads an expression, and this package walks the tree. It knows
// only numbers, operators, metrics and a few fixed functions, so an expression can
// neither run code nor read anything but the lesson's data.
package expression

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxLength keeps the tree shallow.
const maxLength = 1000

// Expression is a parsed number or condition.
type Expression struct {
	root    ast.Expr
	written string
}

// String is the expression as it was written.
func (e *Expression) String() string { return e.written }

var (
	// spellings matches what a lesson may write differently from Go. It also matches
	// quoted text and the operators that contain "=", so that those stay as they are.
	spellings      = regexp.MustCompile(`"[^"]*"|'[^']*'|\d*\.?\d+%|\b(and|or|not)\b|[<>=!]?=|[×−≥≤]|[A-Za-z_]\.\d`)
	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")
	inGo           = map[string]string{
		"and": "&&", "or": "||", "not": "!", "=": "==", "×": "*", "−": "-", "≥": ">=", "≤": "<=",
	}
)

// Parse reads an expression. Its names are checked only when it is evaluated.
func Parse(text string) (*Expression, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("it is longer than %d characters", maxLength)
	}
	plain := straightQuotes.Replace(strings.Join(strings.Fields(text), " "))
	root, err := parser.ParseExpr(spellings.ReplaceAllStringFunc(plain, toGo))
	if err != nil {
		return nil, errors.New("it is not a number, a metric, arithmetic or a comparison; decimals take a point")
	}
	return &Expression{root, text}, nil
}

func toGo(written string) string {
	if replacement, found := inGo[written]; found {
		return replacement
	}
	if written[0] == '"' || written[0] == '\'' {
		return strconv.Quote(written[1 : len(written)-1])
	}
	if number, isPercentage := strings.CutSuffix(written, "%"); isPercentage {
		return "percent(" + number + "/100)"
	}
	// A step of a key that is a number, as in top_k_accuracy.2, has to be a name.
	return strings.Replace(written, ".", "."+digitPrefix, 1)
}

// Evaluate gives the expression's value. It evaluates every part, so that one
// call finds any wrong name.
func (e *Expression) Evaluate(state *State) (Value, error) { return state.evaluate(e.root) }

// Number is the value of an expression that has been checked. It is NaN if
// what-if edits have since taken away something that it names.
func (e *Expression) Number(state *State) float64 {
	value, err := e.Evaluate(state)
	if err != nil {
		return math.NaN()
	}
	return value.Number
}

// Holds reports whether a condition that has been checked is true.
func (e *Expression) Holds(state *State) bool { return e.Number(state) == 1 }

func (s *State) evaluate(node ast.Expr) (Value, error) {
	switch node := node.(type) {
	case *ast.BasicLit:
		return literal(node)
	case *ast.ParenExpr:
		return s.evaluate(node.X)
	case *ast.UnaryExpr:
		operand, err := s.evaluate(node.X)
		if err != nil {
			return Value{}, err
		}
		return applyUnary(node.Op, operand)
	case *ast.BinaryExpr:
		left, leftErr := s.evaluate(node.X)
		right, rightErr := s.evaluate(node.Y)
		if err := cmp.Or(leftErr, rightErr); err != nil {
			return Value{}, err
		}
		return applyBinary(node.Op, left, right)
	case *ast.CallExpr:
		return s.call(node)
	}
	found, err := s.resolve(node)
	if err != nil {
		return Value{}, err
	}
	return s.valueOf(found)
}

func literal(node *ast.BasicLit) (Value, error) {
	number, err := strconv.ParseFloat(node.Value, 64)
	if err != nil {
		return Value{}, fmt.Errorf("%s is not a number", node.Value)
	}
	if node.Kind == token.INT {
		return Value{Number: number, kind: count}, nil
	}
	value := Value{Number: number, kind: measure}
	if places := placesOf(node); places >= 3 {
		value.rounding = math.Pow10(-places) / 2
	}
	return value, nil
}

func placesOf(node *ast.BasicLit) int {
	_, decimals, _ := strings.Cut(node.Value, ".")
	return len(decimals)
}

// IsRoundingOf reports whether the expression is just a decimal of two places or more, to which a number rounds.
func (e *Expression) IsRoundingOf(number float64) bool {
	node, isLiteral := e.root.(*ast.BasicLit)
	if !isLiteral || placesOf(node) < 2 {
		return false
	}
	value, _ := literal(node)
	return math.Abs(number-value.Number) < math.Pow10(-placesOf(node))/2
}

// call evaluates one of the functions of a single value.
func (s *State) call(node *ast.CallExpr) (Value, error) {
	name, _ := node.Fun.(*ast.Ident)
	if name == nil || slices.Contains(scopeNames, name.Name) {
		return Value{}, errors.New("a metric must follow the brackets, as in top(3).precision")
	}
	if len(node.Args) != 1 {
		return Value{}, fmt.Errorf("%s takes one value between its brackets", name.Name)
	}
	switch name.Name {
	case "low", "high":
		return s.intervalEnd(node.Args[0], name.Name == "high")
	case "abs":
		value, err := s.evaluate(node.Args[0])
		return Value{Number: math.Abs(value.Number), kind: value.kind}, err
	case "percent":
		value, err := s.evaluate(node.Args[0])
		return Value{Number: value.Number, kind: percentage}, err
	}
	return Value{}, fmt.Errorf("there is no function %q; the functions are low, high, abs and percent", name.Name)
}
