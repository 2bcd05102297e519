from dunlab.cli import main

raise SystemExit(main())
