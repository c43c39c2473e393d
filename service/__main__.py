from kinesic.service.cli import main

main()
