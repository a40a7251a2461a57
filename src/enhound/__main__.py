from enhound.cli.main import main

main()
