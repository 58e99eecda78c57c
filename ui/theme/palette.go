package theme

import "github.com/charmbracelet/lipgloss"

// palette has each role's colours. Those of the outcomes follow the colour-blind-safe
// palette of Okabe and Ito. Text has a contrast of at least 4.5 with its background.
// Of 16 colours, yellow stands for orange, so the highlight is cyan and the accent has no hue.
var palette = [roleCount]lipgloss.CompleteAdaptiveColor{
	Muted:     {Dark: colour("#a0a6b0", "248", "7"), Light: colour("#565d68", "240", "8")},
	Faint:     {Dark: colour("#5b616b", "240", "8"), Light: colour("#a9afb8", "248", "8")},
	TP:        {Dark: colour("#56b4e9", "74", "12"), Light: colour("#00629e", "25", "4")},
	FP:        {Dark: colour("#f59a4c", "215", "3"), Light: colour("#a84700", "94", "3")},
	FN:        {Dark: colour("#e592cb", "176", "13"), Light: colour("#a03579", "126", "5")},
	TN:        {Dark: colour("#43c39b", "115", "2"), Light: colour("#006f51", "23", "2")},
	Accent:    {Dark: colour("#b39dff", "141", "15"), Light: colour("#6240c8", "56", "0")},
	Flagged:   {Dark: colour("#fff6e0", "230", "15"), Light: colour("#2b2518", "234", "0")},
	Highlight: {Dark: colour("#f0e06a", "227", "14"), Light: colour("#756200", "58", "6")},
	Warning:   {Dark: colour("#ff6b7a", "204", "9"), Light: colour("#c4122f", "124", "1")},

	firstSeries:     {Dark: colour("#b39dff", "141", "15"), Light: colour("#6240c8", "56", "0")},
	firstSeries + 1: {Dark: colour("#c3e88d", "150", "6"), Light: colour("#4a6b00", "22", "12")},
	firstSeries + 2: {Dark: colour("#dfe3ea", "253", "7"), Light: colour("#30353d", "236", "8")},
	firstSeries + 3: {Dark: colour("#bfa58a", "180", "10"), Light: colour("#77583a", "52", "14")},
	firstSeries + 4: {Dark: colour("#a5f0f0", "159", "4"), Light: colour("#23606b", "17", "10")},

	Shade:          {Dark: colour("#286896", "25", ""), Light: colour("#86c1ec", "75", "")},
	OddShade:       {Dark: colour("#21587f", "24", ""), Light: colour("#a8d3f3", "117", "")},
	RestShade:      {Dark: colour("#414953", "238", ""), Light: colour("#d0d6de", "252", "")},
	OddRestShade:   {Dark: colour("#363c46", "237", ""), Light: colour("#dde1e7", "253", "")},
	HighlightShade: {Dark: colour("#73640f", "58", ""), Light: colour("#f3d34f", "221", "")},
	AccentShade:    {Dark: colour("#4d4182", "60", ""), Light: colour("#d3c7f7", "183", "")},
	Selection:      {Dark: colour("#2c3138", "236", ""), Light: colour("#e7ebf0", "255", "")},

	firstTint: {Dark: colour("#16303f", "17", ""), Light: colour("#e2f0fa", "195", "")},
	{Dark: colour("#1b435c", "18", ""), Light: colour("#c3e1f5", "153", "")},
	{Dark: colour("#1f5678", "24", ""), Light: colour("#9fcfef", "117", "")},
	{Dark: colour("#216590", "25", ""), Light: colour("#78bbe8", "75", "")},

	firstTint + (FP-TP)*HeatSteps: {Dark: colour("#3a2817", "52", ""), Light: colour("#fdeedf", "230", "")},
	{Dark: colour("#55361a", "52", ""), Light: colour("#fbdbbc", "223", "")},
	{Dark: colour("#70431b", "94", ""), Light: colour("#f8c496", "216", "")},
	{Dark: colour("#8c501a", "94", ""), Light: colour("#f4ab6e", "215", "")},

	firstTint + (FN-TP)*HeatSteps: {Dark: colour("#3a2335", "53", ""), Light: colour("#fae8f3", "225", "")},
	{Dark: colour("#552e4b", "53", ""), Light: colour("#f4d0e6", "225", "")},
	{Dark: colour("#703962", "89", ""), Light: colour("#edb4d7", "218", "")},
	{Dark: colour("#8c4479", "90", ""), Light: colour("#e596c7", "212", "")},

	firstTint + (TN-TP)*HeatSteps: {Dark: colour("#14312a", "22", ""), Light: colour("#e0f4ec", "194", "")},
	{Dark: colour("#16453a", "22", ""), Light: colour("#c0e9d9", "158", "")},
	{Dark: colour("#175847", "23", ""), Light: colour("#9bdcc3", "115", "")},
	{Dark: colour("#166b54", "23", ""), Light: colour("#73cdab", "79", "")},
}

// colour gives a colour for each kind of terminal. Left to convert them, Lip
// Gloss would map distinct colours to the same one of 16.
func colour(trueColour, of256, of16 string) lipgloss.CompleteColor {
	return lipgloss.CompleteColor{TrueColor: trueColour, ANSI256: of256, ANSI: of16}
}
