package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/samples"
)

func (c *call) samplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "samples [NAME]",
		Short:     "List the built-in samples, or print one",
		Example:   "  scorelens samples fraud > fraud.csv\n  scorelens samples street-truth > instances.json",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: samples.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				var list strings.Builder
				for _, sample := range samples.All() {
					fmt.Fprintf(&list, "%-19s%s\n%19s%s\n", sample.Name, sample.About, "", sample.Credit)
				}
				_, err := fmt.Fprint(c.Out, list.String())
				return err
			}
			for _, sample := range samples.All() {
				if sample.HasBoxes && sample.TruthName() == args[0] {
					_, err := c.Out.Write(sample.Truth())
					return err
				}
			}
			sample, err := findSample(args[0])
			if err == nil {
				_, err = c.Out.Write(sample.Text())
			}
			return err
		},
	}
}

func findSample(name string) (samples.Sample, error) {
	sample, found := samples.Find(name)
	if !found {
		known := strings.Join(samples.Names(), ", ")
		return sample, usageError{fmt.Errorf("there is no sample %q; the samples are %s", name, known)}
	}
	return sample, nil
}
