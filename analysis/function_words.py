"""Words that name no thing: they end a noun phrase, and stay out of word clouds. English and French."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("""
    a an the this that these those my your his her its our their some any many much more most several such all
    both each every other another same own few lots lot plenty number kind kinds sort sorts type types one two
    le la les l un une des du de d ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos leur
    leurs plusieurs quelques certains certaines beaucoup tout tous toute toutes autre autres
""")
AUXILIARIES = _words("""
    am is are was were be been being has have had having do does did can could may might must shall should
    will would ll ve re s m d going gonna to likely known shown proven proved found said believed thought
    reported suspected seem seems appear appears keep keeps get gets got getting
    est sont était étaient être été a ont avait avoir peut peuvent pourrait pourraient va vont aurait auraient
""")
NEGATIONS = _words("""
    not no never cannot t nt dont doesnt didnt wont cant isnt arent wasnt don doesn didn won isn aren wasn
    weren hasn haven hadn couldn wouldn shouldn neither nor unlikely ne n pas jamais aucun aucune
""")
ADVERBS = _words("""
    also just only even still already now often always ever very too so really actually possibly probably
    potentially apparently allegedly definitely certainly clearly directly literally supposedly reportedly
    maybe perhaps sometimes then again almost quite rather well far simply obviously basically rarely indeed
    aussi très trop même déjà encore souvent parfois toujours vraiment bien plus moins
""")
RELATIVES = _words("that which who qui")
CONJUNCTIONS = _words("and or et ou &")
_OTHERS = _words("""
    i me we us you u ur he him she it they them myself yourself itself themselves im ive what whom whose
    when where why how whether if but because as than though although while since until unless yet there
    here yes in on at by for from with without of off into onto over under about after before against among
    amongst between through during within across around like via per up down out upon despite including due
    behind something anything nothing everything someone anyone everyone nobody none less least enough etc
    else know knows knew think thinks say says saying claim claims tell told want wants need needs take
    takes taking took make makes made see seen go goes went come comes let believe show shows prove admit
    admits mean means rt amp lol please thing things way people person man woman therefore gens
    je j tu il elle on nous vous ils elles me te se y en lui eux moi ça cela c que qu quoi dont où mais donc
    car si comme quand à au aux dans par pour sur sous avec sans chez vers entre contre après avant depuis
    fait
""")
FUNCTION_WORDS = DETERMINERS | AUXILIARIES | NEGATIONS | ADVERBS | RELATIVES | CONJUNCTIONS | _OTHERS
