package main

func Example() {
	main()
	// Output: bob has 10.999961326 ether
}
