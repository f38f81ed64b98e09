from gomoku_tui.cli import main

main()
