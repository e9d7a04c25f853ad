from siege.cli.main import main

# A spawned process imports this module again.
if __name__ == "__main__":
    main()
