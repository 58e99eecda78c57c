package answer

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"scorelens/model/message"
)

func parsed(t *testing.T, text string) Number {
	t.Helper()
	number, err := Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return number
}

func TestAnswersAreRightRoughOrWrong(t *testing.T) {
	for _, test := range []struct {
		value               float64
		right, rough, wrong string
	}{
		{2.0 / 3, "2/3; 4 / 6;0.67;0,67;.666;0.667;0.66;67%;66.7 %;1-1/3", "0.7;0.6", "67/100;0.68;0.65;67;1;70%;3/2"},
		{0.75, "3/4;0.75;0.750;75%;(1+1/2)/2;(1+0.5)/2;1/2*1+1/2*1/2", "0.8;0.7", "0.74;0.76;0.752;1+1/2/2"},
		{29.0 / 36, "(1+0.67+0.75)/3;0.807;0.8067;0.81;0.80;0.806", "0.8;(1+0.7+0.75)/3", "0.82;0.79;4/5;0.812"},
		{1.0 / 12, "0.083;8.3%", "0.08;8%;0.1", "0.086;0.09;0"},
		{3, "3;3.0;6/2;1+2;3.", "", "2;4;2.9;3%;-3"},
		{0, "0;0.0;0/5;0%", "", "0.01;1"},
		{1200, "1200;1,200;2*600", "", "1.200;1201"},
		{1, "1;1,000;100%", "", "0.99;0.9"},
		{math.NaN(), "", "", "0;0.50"},
	} {
		for verdict, texts := range map[string]string{"right": test.right, "rough": test.rough, "wrong": test.wrong} {
			for _, text := range strings.FieldsFunc(texts, func(r rune) bool { return r == ';' }) {
				number := parsed(t, text)
				if number.Matches(test.value) != (verdict == "right") || number.IsRoughly(test.value) != (verdict == "rough") {
					t.Errorf("%q should be %s for %v", text, verdict, test.value)
				}
			}
		}
	}
}

func TestOnlyTheRoundedAndTheCutDecimalMatchStrictly(t *testing.T) {
	for whole := 2; whole <= 10; whole++ {
		for part := 1; part < whole; part++ {
			for typed := 100; typed < 1000; typed++ {
				isCut := typed == 1000*part/whole
				isRounded := typed == (2000*part+whole)/(2*whole)
				number := parsed(t, fmt.Sprintf("0.%d", typed))
				if number.MatchesStrictly(float64(part)/float64(whole)) != (isCut || isRounded) {
					t.Errorf("0.%d is misjudged for %d/%d", typed, part, whole)
				}
			}
		}
	}
}

func TestFaultsAreExplained(t *testing.T) {
	for text, want := range map[string]error{
		" ": message.ErrNoAnswer, "(1+2": message.ErrOpenBracket, "1+2)": message.ErrUnopened,
		"1/": message.ErrMissingNumber, "()": message.ErrMissingNumber, "1 1/2": message.ErrMissingSign,
		"(1 2)": message.ErrMissingSign, "1/(2-2)": message.ErrDivisionByZero,
		strings.Repeat("(", 500): message.ErrLongAnswer,
	} {
		_, err := Parse(text)
		if !errors.Is(err, want) {
			t.Errorf("%q gives %v, not %v", text, err, want)
		}
	}
	for _, text := range []string{"1.2.3", ".", "half", "1e3", "NaN"} {
		_, err := Parse(text)
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestSquaresAreRead(t *testing.T) {
	for text, want := range map[string]float64{
		"0.9^2": 0.81, "(0.9-0)**2": 0.81, "-3^2": -9, "2*3^2": 18,
	} {
		if got, err := Parse(text); err != nil || !got.MatchesStrictly(want) {
			t.Errorf("%s gives %v, %v", text, got.Value(), err)
		}
	}
	if got := Echo("6+8/20"); got != "6+8/20, which is 6.4" {
		t.Errorf("the echo is %q", got)
	}
}

func TestADifferenceOfDecimalsDoesNotMatchEverything(t *testing.T) {
	if typed, err := Parse("(0.10-0.10)*1000"); err != nil || typed.Matches(0.75) {
		t.Errorf("it matches 0.75, or gives %v", err)
	}
}
