# Model-written, from the label names and general knowledge, without reading the data.
questions:
  - name: label
    fallback: none
    labels:
      - name: conspiracy
        definition: Sees vaccines as part of a secret plot, such as tracking, control or depopulation.
        phrases:
          - "The vaccine is a plot to depopulate the world."
          - "Bill Gates wants to put a microchip in everyone with the jab."
          - "The pandemic is a hoax planned by the elite to inject us all."
          - "These shots are a bioweapon and part of the New World Order."
          - "Vaccines will connect you to 5G so that they can track you."
          - "Wake up, the jab is the Great Reset agenda to control humanity."
          - "They created the virus so that they could push the vaccine."
          - "This is a planned genocide by injection."
        keywords:
          ["depopulat*", "microchip*", "5g", "gates", "new world order", "nwo", "great reset",
           "plandemic", "scamdemic", "hoax", "bioweapon*", "genocide", "globalist*", "agenda 21"]
      - name: country
        definition: Distrusts a vaccine because of the country that developed or made it.
        phrases:
          - "I would never take a Russian vaccine."
          - "I don't trust any vaccine made in China."
          - "Putin can keep his Sputnik vaccine."
          - "The Chinese gave us the virus and now they sell us the vaccine."
          - "Why is our government buying Sinovac when other countries reject it?"
          - "No thanks to a vaccine made in India."
          - "Do not import American or British vaccines into our country."
          - "Russia's vaccine cannot be trusted."
        keywords:
          ["russia*", "china", "chinese", "sputnik", "sinovac", "sinopharm", "putin", "made in",
           "ccp"]
      - name: ineffective
        definition: Says that vaccines do not work, or not well or long enough.
        phrases:
          - "The vaccine doesn't stop you catching or spreading covid."
          - "Fully vaccinated people are still getting sick and dying of covid."
          - "These vaccines simply don't work."
          - "What is the point of a vaccine if we still need masks and lockdowns?"
          - "The jab is useless against the new variants."
          - "Protection wears off in months, so you need endless boosters."
          - "The most vaccinated countries have the most cases."
          - "I had both shots and still tested positive."
          - "It only reduces symptoms and gives no immunity."
        keywords:
          ["ineffective", "useless", "doesn't work", "don't work", "not work*", "doesn't stop",
           "doesn't prevent", "does not prevent", "does not stop", "still get", "still catch",
           "still spread", "efficacy", "effective*", "variant*", "transmission", "breakthrough"]
      - name: ingredients
        definition: Worries about what is in a vaccine or the technology that it uses.
        phrases:
          - "Vaccines contain mercury, aluminium and formaldehyde."
          - "The vaccine is made with aborted fetal cells."
          - "mRNA shots are gene therapy that alters your DNA."
          - "I won't inject something when I don't know what is in it."
          - "There is graphene oxide in the jab."
          - "The shot is full of toxic chemicals and nanoparticles."
          - "It is not a vaccine, it is genetic modification."
          - "It uses a chimpanzee virus and animal products."
        keywords:
          ["ingredient*", "mercury", "alumin*", "formaldehyde", "thimerosal", "fetal", "fetus*",
           "aborted", "dna", "gene therapy", "graphene", "nanoparticle*", "chemical*", "what's in"]
      - name: mandatory
        definition: Objects to being required or pressed to be vaccinated.
        phrases:
          - "Nobody should be forced to take a vaccine."
          - "My body, my choice. No to vaccine mandates."
          - "Vaccine passports are discrimination and tyranny."
          - "No one should lose their job for refusing the jab."
          - "Compulsory vaccination violates human rights and informed consent."
          - "I will not comply with a mandatory vaccine."
          - "Stop coercing and blackmailing people into getting the shot."
          - "Banning the unvaccinated from travel and shops takes away our freedom."
        keywords:
          ["mandat*", "force*", "forcing", "compulsory", "coerc*", "passport*", "my choice",
           "freedom*", "consent", "comply", "tyranny", "human rights"]
      - name: none
        definition: Is against or unsure of vaccination, but gives no reason or some other reason.
        phrases:
          - "I am not taking the vaccine."
          - "No jab for me, thanks."
          - "You can keep your vaccine. You can have mine."
          - "I will never get the covid shot, and nor will my family."
          - "Say no to the vaccine."
          - "Anyone who takes this vaccine is a fool."
          - "I'll pass on the vaccine."
          - "Still unvaccinated and proud of it."
      - name: pharma
        definition: Distrusts drug companies for their profits, their record or their freedom from liability.
        phrases:
          - "Big Pharma only cares about profit."
          - "Pfizer is making billions from these vaccines."
          - "Vaccine makers have no liability and cannot be sued."
          - "Pfizer paid the largest criminal fine in history, so why trust them?"
          - "Follow the money: boosters are a cash cow for drug companies."
          - "Johnson & Johnson sold baby powder that caused cancer, and now a vaccine."
          - "The executives sold their shares as soon as the vaccine was announced."
          - "Drug companies are corrupt and hide their data."
        keywords:
          ["pharma*", "profit*", "liabil*", "liable", "sued", "indemni*", "money", "billions",
           "greed*", "shareholder*", "stock*", "lawsuit*", "drug compan*"]
      - name: political
        definition: Sees governments or politicians as pushing vaccines for their own ends.
        phrases:
          - "I don't trust a vaccine that Trump rushes out to win the election."
          - "The government is lying to us about the vaccine."
          - "Politicians are pushing the jab for their own agenda."
          - "Let the politicians take the vaccine first."
          - "The vaccine is about politics, not health."
          - "Boris and the Tories cannot be trusted on vaccines."
          - "Biden and the Democrats use the shot to gain power."
          - "The FDA approved it under political pressure."
        keywords:
          ["politic*", "government*", "govt", "trump*", "biden", "boris", "tory", "tories",
           "democrat*", "republican*", "election*"]
      - name: religious
        definition: Objects to vaccines on grounds of religion.
        phrases:
          - "The vaccine is against my religion."
          - "I trust in God, not in a vaccine."
          - "The vaccine is the mark of the beast."
          - "Christians should refuse this satanic jab."
          - "Jesus is my vaccine."
          - "The vaccine is haram for Muslims."
          - "I am claiming a religious exemption."
          - "Catholics cannot take this vaccine in good conscience."
        keywords:
          ["religio*", "god", "jesus", "christian*", "catholic*", "mark of the beast", "satan*",
           "haram", "halal", "bible", "church", "666"]
      - name: rushed
        definition: Says that vaccines were made too quickly or have not been tested enough.
        phrases:
          - "The vaccine was rushed and has not been properly tested."
          - "I won't be a guinea pig for an experimental vaccine."
          - "Vaccines take ten years to develop, not ten months."
          - "There is no long-term safety data."
          - "The trials don't finish until 2023."
          - "It is not FDA approved, only authorised for emergency use."
          - "They skipped the animal trials."
          - "I will wait until it has been tested for longer."
        keywords:
          ["rush*", "untested", "experiment*", "guinea pig*", "lab rat*", "trial*", "long term",
           "not approved", "unapproved", "emergency use", "unproven", "tested", "warp speed"]
      - name: side-effect
        definition: Worries about side effects, injuries or deaths from vaccines.
        phrases:
          - "The vaccine has dangerous side effects."
          - "Thousands of people have died after getting the jab."
          - "The AstraZeneca vaccine causes blood clots."
          - "Young people are getting myocarditis and heart attacks from the shot."
          - "My friend had a severe reaction to the vaccine and ended up in hospital."
          - "Look at the adverse events reported to VAERS."
          - "Vaccines cause autism and injure children."
          - "The vaccine can cause infertility and miscarriages."
          - "A nurse was paralysed after her Pfizer shot."
          - "These vaccines are not safe, they are killing people."
        keywords:
          ["side effect*", "adverse", "reaction*", "clot*", "myocarditis", "heart attack*",
           "stroke*", "died", "deaths", "injur*", "vaers", "autism", "infertil*", "miscarriage*",
           "paraly*", "palsy", "allerg*", "anaphyla*", "unsafe"]
      - name: unnecessary
        definition: Says that vaccines are not needed, as the disease is mild or there are other ways.
        phrases:
          - "Why take a vaccine for a virus with a 99.9% survival rate?"
          - "I have an immune system, so I don't need a vaccine."
          - "I already had covid and have natural immunity."
          - "Healthy young people and children don't need the jab."
          - "Covid is no worse than the flu."
          - "Ivermectin and hydroxychloroquine work, so no vaccine is needed."
          - "Vitamins and a healthy life protect better than a shot."
          - "We can reach herd immunity without vaccines."
        keywords:
          ["unnecessary", "don't need", "no need", "not needed", "survival rate", "recovery rate",
           "natural immunity", "immune system", "ivermectin", "hydroxychloroquine", "hcq",
           "vitamin*", "99"]
