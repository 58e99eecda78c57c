package load

import "testing"

// From 0.5 to 1, tenure looks like the confidence of the predictions.
func TestKeptRowsDoNotPassAFeatureOffAsScores(t *testing.T) {
	loader := one(t, "label,pred,tenure;1,1,0.6;0,1,0.9;1,0,0.7;0,0,0.55;1,1,0.8;0,0,0.85;1,1,4.5;0,0,3.2;0,1,0.1;1,0,2.5")
	expectLines(t, loader, "[2 3 4 5 6 7 8 9 10 11]", Options{})
	expectLines(t, loader, "[2 3 4 5 6 7]", bothWays(Options{}, "tenure>=0.5", "tenure<1")...)
	study, err := loader.Load(t.Context(), Options{Where: []string{"tenure>=0.5", "tenure<1"}})
	if err != nil || study.Models[0].HasScores {
		t.Errorf("tenure is not ignored: %v", err)
	}
}
