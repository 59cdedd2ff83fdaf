# The definitions, examples, phrases and keywords in this file are model-written. The label names
# are those of the Attitudes study, "Double vaccinated, 5G boosted!".
description: Stance toward COVID-19 vaccination in tweets, and the kind of message that each one carries.
language: en
guidelines: >-
  Label the author's stance toward vaccination, not the mood of the tweet: anger at people who
  refuse the vaccine is positive. Read sarcasm and jokes for what the author means. If a tweet only
  passes on news or asks a question, its stance is neutral even when the news is good or bad.


  For the theme, choose the one that best describes the main point. Who is speaking matters: news
  reports are positive or negative news, first-hand stories are personal, and positive and negative
  information are for statements by health professionals. Judge from the text alone and do not
  follow links.
questions:
  - name: stance
    prompt: "What is the author's stance toward COVID-19 vaccination?"
    kind: single
    labels:
      - name: positive
        definition: >-
          Supports vaccination, welcomes being vaccinated or mocks its opponents. If the author also
          complains about how the government manages it, use positive but dissatisfied.
        examples:
          - "Second dose done! So thankful to the nurses and scientists who made this possible."
          - "Please get your jab, folks. It protects you and everyone around you."
        phrases:
          - "Just got my first dose and I couldn't be happier!"
          - "Fully vaccinated and so grateful to science and the health workers"
          - "Vaccines save lives. Please go and get yours."
          - "I got vaccinated to protect my family and people who can't be"
          - "Go and get your jab, it keeps you and those around you safe"
          - "Can't wait for my turn, I'll take whichever vaccine they offer"
          - "My mum had her vaccine today, what a relief"
          - "A sore arm for a day is so much better than catching covid"
          - "Anti-vaxxers are selfish and they're dragging this pandemic out for all of us"
          - "Had my second dose today, thank you to all the nurses and scientists"
          - "Boosted! Still no superpowers and my phone signal is no better lol"
          - "Vaccination is our way out of this and back to normal life"
          - "I trust the science. The vaccines are safe and they work."
          - "Caught covid and it was mild, thank goodness I was vaccinated"
          - "Huge thanks to the lovely volunteers at the vaccination centre"
          - "The benefits of the vaccine far outweigh the tiny risks"
        keywords:
          ["vaccines save lives", "vaccineswork", "getvaccinated", "vaccinessavelives", "grateful",
           "thankful", "relieved", "what a relief", "trust the science", "get your jab",
           "get your shot", "do your part", "antivaxxer*", "anti-vaxxer*", "covidiot*", "so happy",
           "can't wait"]

      - name: negative
        definition: >-
          Rejects, fears or doubts the vaccines, or discourages others from taking them. Someone who
          wants the vaccine but criticises its management is positive but dissatisfied.
        examples:
          - "No way am I letting them inject me with something experimental. I'm not a lab rat."
          - "Three shots and you still catch it and spread it. Admit it, these things don't work."
        phrases:
          - "I will never take this vaccine and nobody can make me"
          - "I'm not going to be a guinea pig for an experimental injection"
          - "The jab is poison and it's killing healthy people"
          - "It was rushed and nobody knows the long term effects, so no thanks"
          - "What's the point of a vaccine that doesn't stop you getting it or spreading it?"
          - "Why would I need a shot for a virus with a 99% survival rate? I have an immune system."
          - "Keep your needles away from our children"
          - "My body, my choice. I will not comply with forced vaccination."
          - "I regret getting vaccinated, I've been ill ever since. Never again."
          - "Wake up sheep, the vaccine is all about control and profit"
          - "Unvaccinated and proud, best decision I ever made"
          - "They're covering up all the vaccine injuries and deaths"
          - "Endless boosters just prove these shots are a useless scam"
          - "Honestly I'm scared of this vaccine and I don't trust it"
        keywords:
          ["experimental", "guinea pig*", "lab rat*", "poison*", "clot shot*", "death jab*",
           "will not comply", "donotcomply", "plandemic", "scamdemic", "sheeple", "pureblood*",
           "gene therapy", "depopulation", "vaccine injur*", "never take", "no thanks",
           "medical tyranny", "big pharma"]

      - name: neutral
        definition: >-
          Passes on news or practical information, or asks a question, without showing a view of
          vaccination. If the author adds approval or disapproval, use that stance instead.
        examples:
          - "Health ministry: 1.2 million vaccine doses were administered last week."
          - "Does anyone know how many weeks there are between the two Moderna doses?"
        phrases:
          - "The regulator will meet on Thursday to review the vaccine application"
          - "Officials say 62% of adults have now received a first dose"
          - "Vaccine bookings open to people aged 40 and over from Monday"
          - "The vaccination centre is open 8am to 6pm, bring your ID"
          - "Pfizer announces results of its vaccine trial in teenagers"
          - "Does anyone know if you can mix two different vaccines?"
          - "Poll: will you get the covid vaccine? Yes, no or not sure"
          - "A shipment of 500,000 doses arrived at the airport this morning"
          - "Explainer: what are the differences between the covid vaccines?"
          - "Several countries pause AstraZeneca while reports are investigated"
          - "Live: the health minister gives an update on the vaccination programme"
          - "How do I download my vaccination certificate?"
          - "Government signs a deal to buy more vaccine doses"
          - "Researchers are studying how long vaccine protection lasts"
        keywords:
          ["according to", "announces", "announced", "officials say", "press conference",
           "doses administered", "explainer", "does anyone know", "poll", "faq", "webinar",
           "spokesperson", "live updates", "opening hours"]

      - name: positive but dissatisfied
        definition: >-
          Supports vaccination but criticises how the government manages it, for example its speed,
          supply, priorities or booking. Unlike negative, the complaint is with the management and
          not with the vaccine.
        examples:
          - "My dad is 82 and still waiting for his jab. This government's rollout is a shambles."
          - "I want my booster, but the booking site has crashed three days running. Sort it out, minister."
        phrases:
          - "I want the vaccine but the government's rollout is painfully slow"
          - "Other countries are racing ahead while we wait, because our leaders didn't order enough doses"
          - "Hours on the booking website and still no appointments. What a mess."
          - "Why are teachers and carers still not prioritised for the jab?"
          - "My elderly mother still hasn't been called for her vaccine. It's a disgrace."
          - "The vaccines are great, the people in charge of distributing them are incompetent"
          - "Doses are being thrown away while people are desperate to get one"
          - "Over 80s are still waiting for a jab, the government has made a mess of this rollout"
          - "Queued for hours and they ran out of vaccine. Terrible organisation."
          - "Politicians jump the vaccine queue while vulnerable people wait"
          - "Stop dithering and open up boosters to everyone already"
          - "I'm pro vaccine, but the government's mixed messages are wrecking the campaign"
          - "My second dose has been cancelled again because of supply failures"
          - "Shame on our government for blocking vaccine access for poorer countries"
          - "Credit for the jabs goes to the health workers, not to these useless ministers"
        keywords:
          ["shambles", "shambolic", "fiasco", "botched", "too slow", "slow rollout",
           "still waiting", "no appointments", "no slots", "ran out", "not enough doses",
           "hurry up", "speed up", "mismanag*", "incompeten*", "queue jump*", "wasted doses",
           "dithering"]

  - name: theme
    prompt: "What kind of message is this tweet?"
    kind: single
    labels:
      - name: positive news
        definition: >-
          Reports good news about vaccines, such as approvals, deliveries, milestones or encouraging
          results. Advice or explanation from a health professional is positive information.
        examples:
          - "BREAKING: regulator approves a third covid vaccine, with deliveries to start next week."
          - "The country has passed 20 million vaccinations as hospital admissions keep falling."
        phrases:
          - "Breaking: covid vaccine approved for use by the medicines agency"
          - "Trial results show the vaccine is 95% effective"
          - "Milestone reached as 70% of adults are now fully vaccinated"
          - "Record number of jabs given in a single day"
          - "Millions more vaccine doses will arrive ahead of schedule"
          - "Deaths in care homes plummet after the vaccination campaign"
          - "New study finds boosters hold up well against the latest variant"
          - "Vaccination opens to all adults from next week"
          - "New mass vaccination centres open across the country"
          - "First patients receive the coronavirus vaccine on a historic day"
          - "Restrictions to be lifted thanks to high vaccine uptake"
          - "Survey shows public confidence in vaccines is rising"
          - "Country donates a million doses to its neighbours"
        keywords:
          ["approves", "approved", "authorises", "authorizes", "milestone", "record number",
           "good news", "great news", "ahead of schedule", "promising", "green light",
           "highly effective"]

      - name: negative news
        definition: >-
          Reports bad news about vaccines, such as suspensions, harms, shortages or falling
          protection. A first-hand story is negative personal, and a health professional's warning
          is negative information.
        examples:
          - "Denmark suspends the AstraZeneca vaccine following reports of blood clots."
          - "Officials confirm an outbreak among fully vaccinated care home residents."
        phrases:
          - "Country halts use of the vaccine over blood clot reports"
          - "Authorities investigate the death of a woman days after vaccination"
          - "Study finds vaccine protection drops sharply after six months"
          - "New variant may evade existing vaccines, report says"
          - "Manufacturer cuts vaccine deliveries after production problems"
          - "Contaminated batch of vaccine doses recalled"
          - "Regulator adds heart inflammation warning to mRNA vaccines"
          - "Vaccine trial paused after a volunteer falls ill"
          - "Cases surge despite high vaccination rate"
          - "Thousands of doses spoiled after a freezer failure"
          - "Several people taken to hospital with allergic reactions at a vaccination site"
          - "Vaccine candidate abandoned after disappointing results"
          - "Breakthrough infections and deaths reported among the vaccinated"
        keywords:
          ["suspend*", "suspension", "halts", "halted", "paused", "recalled", "investigates",
           "investigating", "setback", "shortage*", "less effective", "bad news", "dies after",
           "outbreak among"]

      - name: distrust in government
        definition: >-
          Questions the honesty or motives of the government or health authorities. Criticism of a
          particular measure is dissatisfaction with policy, and a claim of a secret grand plot is
          conspiracy.
        examples:
          - "This government has lied to us at every turn. Why would I believe them about the vaccine?"
          - "Ministers partied while we were locked down and now they say trust us. No."
        phrases:
          - "I don't believe a word the government says about these vaccines"
          - "Politicians have been lying to us since the start of the pandemic"
          - "The health authorities are fiddling the numbers and hiding the real data"
          - "First it was two doses, now it's four. They keep changing their story."
          - "Corrupt ministers handed the covid contracts to their friends"
          - "The CDC and the WHO have lost all credibility"
          - "They promised there would be no vaccine passports. Liars."
          - "Our leaders break their own rules and expect us to trust them"
          - "Since when has the state cared about our health?"
          - "Let the politicians take the shot first, and prove it isn't saline"
          - "The government is using fear and propaganda to manipulate us"
          - "The vaccine approval was a political stunt to win the election"
          - "Why won't the ministry publish the documents? Zero transparency."
        keywords:
          ["liar*", "lied", "lying", "corrupt*", "propaganda", "credibility", "hypocri*",
           "can't be trusted", "trust the government", "trust this government", "cronies",
           "cronyism", "transparency", "fearmonger*"]

      - name: dissatisfaction with policy
        definition: >-
          Objects to a vaccination measure or to its management, such as mandates, passes,
          priorities or a slow rollout. Unlike distrust in government, it attacks the decision and
          not the honesty of those who took it.
        examples:
          - "Needing a vaccine pass to sit in a cafe is discrimination. Scrap this rule."
          - "Months in and the rollout is still crawling. Who decided teachers should wait until summer?"
        phrases:
          - "Vaccine passports are discriminatory and should be scrapped"
          - "Mandatory vaccination is wrong, it should be a free choice"
          - "Sacking nurses who aren't jabbed is a terrible policy"
          - "The vaccine rollout is far too slow and badly organised"
          - "The priority list makes no sense, key workers should be first"
          - "Why do teachers have to wait months for their turn in this rollout?"
          - "We didn't order enough doses and now we're paying for it"
          - "Double jabbed and still in lockdown, these restrictions are ridiculous"
          - "The appointment booking system is a total shambles"
          - "Delaying second doses to twelve weeks is a bad decision"
          - "Why do vaccinated travellers still have to quarantine and pay for tests?"
          - "We should be allowed to choose which vaccine we get"
          - "Giving boosters here while poor countries have nothing is the wrong policy"
          - "Join the protest against the vaccine mandate this Saturday"
        keywords:
          ["mandat*", "passport*", "vaccine pass", "green pass", "compulsory", "discriminat*",
           "priority list", "too slow", "shambles", "fiasco", "mismanag*", "booking system",
           "no jab no job", "scrap"]

      - name: pharmaceutical industry
        definition: >-
          Focuses on vaccine makers: their profits, liability, patents, influence or record. A claim
          that they take part in a secret plot against the public is conspiracy.
        examples:
          - "Pfizer made billions this year and can't be sued if anything goes wrong. Nice business."
          - "Drug companies took public money for these vaccines and now refuse to share the patents."
        phrases:
          - "Big Pharma only cares about profit, not your health"
          - "Vaccine manufacturers have no liability, so you can't sue them"
          - "Boosters forever means customers for life for Pfizer and Moderna"
          - "This company paid record fines for fraud and you trust its vaccine?"
          - "Pharma executives cashed in their shares and became billionaires"
          - "Pfizer is raking in billions and is shielded from lawsuits"
          - "Drug firms are raising vaccine prices in the middle of a pandemic"
          - "Waive the patents and end the pharma monopoly"
          - "The drug companies won't release their raw trial data"
          - "Pharmaceutical lobbyists have bought the regulators and the media"
          - "Why are the contracts with the vaccine makers kept secret?"
          - "There's no money in cheap generic drugs, so the industry pushes vaccines"
          - "The people who brought you the opioid crisis now sell the shots"
          - "Say what you like about pharma companies, they delivered this time"
        keywords:
          ["pharma", "bigpharma", "pharmaceutical*", "drug compan*", "drugmaker*", "profit*",
           "liability", "shareholder*", "patent*", "lobbyist*", "ceo", "revenue*", "share price",
           "follow the money"]

      - name: conspiracy
        definition: >-
          Claims that vaccines or the pandemic serve a secret plot, such as tracking, depopulation
          or world control. Suspicion of officials with no such plot is distrust in government.
        examples:
          - "The virus was planned so Gates could chip us all. It's been in their documents for years."
          - "The jab is the depopulation phase of the Great Reset. Wake up!"
        phrases:
          - "The vaccine contains a microchip to track you through 5G"
          - "Bill Gates is using vaccines to depopulate the planet"
          - "The plandemic was staged by global elites to bring in the New World Order"
          - "Covid is a hoax invented to get everyone injected"
          - "There's graphene oxide and nanotech in the vials"
          - "Magnets stick to your arm where the shot went in"
          - "Wake up, the jab is their depopulation agenda"
          - "The jab is a bioweapon and this is genocide"
          - "It's all part of the Great Reset, digital ID and social credit"
          - "They are secretly sterilising a whole generation with these injections"
          - "The vaccine is the mark of the beast"
          - "mRNA rewrites your DNA so that they can own and control you"
          - "They released the virus on purpose and had the vaccine ready beforehand"
          - "Celebrities get fake needles on TV, it's all a psyop"
        keywords:
          ["microchip*", "5g", "bill gates", "depopulat*", "plandemic", "scamdemic", "great reset",
           "new world order", "nwo", "agenda 2030", "graphene", "nanobot*", "bioweapon*",
           "genocide", "globalist*", "cabal", "illuminati", "deep state", "psyop", "hoax",
           "mark of the beast"]

      - name: health beliefs
        definition: >-
          States a lay belief about health, immunity or risk as a reason for a view of vaccination.
          It differs from negative information in having no professional source, and from negative
          personal in telling of no actual experience of the vaccine.
        examples:
          - "I'm young and fit and my immune system can handle it. Don't need a shot for a cold."
          - "Vitamin D, good food and sunshine will do more for you than any injection."
        phrases:
          - "My immune system works fine without a vaccine"
          - "Natural immunity is better than anything from a needle"
          - "I've already had covid so I have antibodies and don't need the jab"
          - "It's just a flu and nearly everyone survives it"
          - "Healthy young people and kids aren't at risk from this virus"
          - "Vitamins, zinc and exercise are the best protection"
          - "I'd rather take ivermectin or a natural remedy"
          - "I don't put chemicals and toxins into my body"
          - "A vaccine made in under a year can't be safe in the long term"
          - "I'm worried the vaccine could affect my fertility or my pregnancy"
          - "Too many shots weaken your body's own defences"
          - "If you can still catch it, then it isn't a real vaccine"
          - "I believe vaccines cause autism and allergies"
        keywords:
          ["natural immunity", "my immune system", "vitamin*", "zinc", "ivermectin",
           "hydroxychloroquine", "homeopath*", "herbal", "natural remed*", "survival rate",
           "just a flu", "just a cold", "toxins", "chemicals", "young and healthy", "autism"]

      - name: positive personal
        definition: >-
          Tells of a good experience of vaccination, or of looking forward to it, for the author or
          someone close to them. A story that dwells on harm or regret is negative personal.
        examples:
          - "Got my first jab this morning. Didn't feel a thing and nearly cried with relief!"
          - "Both my parents are now fully vaccinated and I finally get to hug them."
        phrases:
          - "Just got vaccinated and I feel great!"
          - "Second dose done, only a slightly sore arm"
          - "Had my first jab today, didn't hurt a bit and I'm over the moon"
          - "Booked my vaccine appointment, I'm so excited"
          - "My grandma got her shot today and I'm so relieved"
          - "In and out in ten minutes and the staff were lovely"
          - "Officially double jabbed and boosted, got the sticker to prove it"
          - "No side effects at all from my booster"
          - "I had covid after being vaccinated and it was only a sniffle, so glad I got the jab"
          - "My kids were so brave getting their vaccines today"
          - "Tired for a day after the shot but totally worth it"
          - "I was nervous about the vaccine but I'm happy I did it"
          - "Now that we're all vaccinated I can see my family again"
          - "Vaccinated while pregnant and my baby is perfectly healthy"
        keywords:
          ["got my first", "got my second", "got my booster", "just got vaccinated", "dose done",
           "jab done", "so grateful", "so relieved", "so excited", "worth it", "feel great",
           "feeling fine", "no side effects", "painless", "sticker"]

      - name: negative personal
        definition: >-
          Tells of a bad experience of vaccination for the author or someone they know. A media
          report about a stranger is negative news.
        examples:
          - "Day three after my second shot and I'm still in bed with a fever and a pounding head."
          - "My uncle was perfectly healthy until his jab. A week later he had a stroke."
        phrases:
          - "The vaccine knocked me out, fever and chills all night"
          - "I've had chest pains and palpitations ever since my second dose"
          - "My friend died suddenly two weeks after the shot"
          - "I regret getting vaccinated, I've been chronically ill and in pain ever since"
          - "My son ended up in hospital with myocarditis after his vaccine"
          - "My periods have been a mess since I was vaccinated"
          - "I fainted and had an allergic reaction right after the injection"
          - "Triple jabbed and I still got really sick with covid"
          - "My arm is so swollen and painful I can't lift it"
          - "I know three people who had blood clots after being vaccinated"
          - "Months of tinnitus and numbness since my shot and no doctor will listen"
          - "That booster made me feel awful, I'm not having another"
          - "My mum hasn't been the same since her vaccination"
        keywords:
          ["i regret", "never again", "feel awful", "feel terrible", "feeling rough", "bedridden",
           "knocked me out", "since my jab", "since my shot", "since my second", "chest pain*",
           "palpitations", "fainted", "migraine*", "tinnitus", "ended up in hospital"]

      - name: positive information
        definition: >-
          Gives a health professional's advice or explanation in favour of vaccination. A report of
          an event or result is positive news, and a professional's story of their own shot is
          positive personal.
        examples:
          - "As an ICU doctor, I can tell you nearly all my sickest patients are unvaccinated. Please get the shot."
          - "Immunologist here. mRNA breaks down within days and can't alter your genes. A thread on how it works."
        phrases:
          - "As a doctor, I recommend the covid vaccine to all my patients"
          - "I'm an intensive care nurse and the people we put on ventilators are unvaccinated"
          - "An immunologist explains how the vaccine trains your body to fight the virus"
          - "Obstetricians advise that vaccination is safe in pregnancy and doesn't affect fertility"
          - "Cardiologists say the risk of myocarditis is much higher from covid than from the vaccine"
          - "Paediatricians urge parents to vaccinate their children"
          - "Medical experts stress that the benefits far outweigh the risks"
          - "Scientist here: the mRNA is gone in a few days and never touches your genes"
          - "Pharmacist here: mild side effects are a normal immune response"
          - "Epidemiologist: vaccination cuts transmission and protects the vulnerable"
          - "A virologist explains why no safety steps were skipped in the trials"
          - "GP's advice: vaccination adds protection even after a past infection"
          - "Our physicians answer your questions and debunk vaccine myths"
          - "Infectious disease specialist explains why you should get a booster"
        keywords:
          ["doctors recommend", "doctors urge", "doctors advise", "experts recommend",
           "experts urge", "benefits outweigh", "outweigh the risks", "safe and effective",
           "doctor explains", "immunologist explains", "debunk*", "medtwitter", "safe in pregnancy"]

      - name: negative information
        definition: >-
          Gives a warning or claim against vaccination from someone presented as a health
          professional, whether or not it is accurate. The same claim with no such source is health
          beliefs or negative news.
        examples:
          - "Top cardiologist warns the mRNA shots are damaging hearts and calls for them to be withdrawn."
          - "Nurse whistleblower: our wards are full of vaccine injuries and we're told not to report them."
        phrases:
          - "Doctor warns that the covid vaccines are dangerous and must be stopped"
          - "A nurse speaks out about the adverse reactions she sees on her ward"
          - "Leading scientist says the spike protein is toxic and builds up in the organs"
          - "Hundreds of physicians sign a letter against vaccinating children"
          - "Virologist claims mass vaccination is driving more dangerous variants"
          - "A cardiologist says mRNA shots cause heart damage and should be pulled"
          - "Pathologist reports finding vaccine damage in autopsies"
          - "As a physician I can no longer recommend these shots"
          - "Professor of medicine says the risks outweigh the benefits for young people"
          - "Immunologist cautions that repeated boosters could exhaust the immune system"
          - "Medical expert says the trials were flawed and safety data is missing"
          - "Doctors who question the vaccine are being silenced and struck off"
          - "Hospital whistleblower says staff are told not to report vaccine injuries"
          - "Oncologist says he is seeing more cancers in boosted patients"
          - "Health workers explain why they are refusing the vaccine"
        keywords:
          ["doctor warns", "doctors warn", "cardiologist warns", "scientist warns",
           "professor warns", "whistleblow*", "speaks out", "risks outweigh", "autops*",
           "antibody dependent enhancement", "struck off", "safety signal*"]
