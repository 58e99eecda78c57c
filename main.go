// Scorelens is a terminal explorer for classifier scores.
package main

import (
	"os"

	"scorelens/model/memory"
	"scorelens/ui/cli"
	_ "scorelens/ui/firstcollection" // which acts as the program starts
	"scorelens/ui/quietstart"
	"scorelens/ui/shutdown"
)

func main() {
	quietstart.Restore()
	memory.SaveAddressSpace()
	shutdown.OnSignal()
	cli.GuardMemory()
	shutdown.Exit(cli.Run(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}), "")
}
