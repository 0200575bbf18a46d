from precision_recall_book.assess.command import main

main()
